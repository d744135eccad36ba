import { asObject, isCount, isText, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { DELIVERY_MARKER } from '../../log/references.ts'
import { readableText } from '../payload/blocks.ts'
import type { RowRef, Rule, RuleFactory } from '../rule.ts'

const MEGABYTE = 2 ** 20
/** DSH 0.1.7 and later send at most 8 MiB of log with a request; earlier builds send all that is outstanding. */
const BACKLOG_BYTES = 64 * MEGABYTE
const CHARACTERS_PER_TOKEN = 4

/** How the latest turn failed; empty when it did not, or when an answer has come since. */
export class LastFailure {
  error: JsonObject = {}
  row: RowRef | undefined

  fold(type: string, data: JsonObject, row: RowRef): void {
    if (type !== 'turn/end' && type !== 'assistant/message') return
    this.error = asObject(asObject(data.reason).error)
    this.row = row
  }

  says(pattern: RegExp): boolean {
    return [this.error.code, this.error.message].some((text) => isText(text) && pattern.test(text))
  }
}

/** The provider's filter does not say which message it objects to; it lies after the last request that it let through. */
export const contentRisk: RuleFactory = (check): Rule | undefined => {
  const failure = new LastFailure()
  let unsent: RowRef[] = []
  return {
    types: ['user/message', 'assistant/message', 'tool/result', 'turn/end'],
    fold({ type, data, ref }): void {
      failure.fold(type, data, ref)
      if (type === 'assistant/message') unsent = [ref]
      else if (type !== 'turn/end') unsent.push(ref)
    },
    finish(): void {
      if (!failure.says(/Content Exists Risk/i)) return
      const visible = new Set(check.state.surface)
      for (const row of unsent) {
        if (visible.has(row.seq)) check.report({ code: 'content-risk-rejected', dshSays: 'Content Exists Risk' }, row)
      }
    },
  }
}

/** The next request is the last measured one plus what has been added since, unless a replacement has shrunk it. */
export const contextOverflow: RuleFactory = (check): Rule | undefined => {
  const failure = new LastFailure()
  let window = 0
  let measured = 0
  let added: JsonObject[] = []
  return {
    types: ['user/message', 'assistant/message', 'tool/result', 'turn/end', 'request/context'],
    fold({ type, data, value, ref }): void {
      failure.fold(type, data, ref)
      if (type === 'request/context') window = isCount(data.contextWindow) ? data.contextWindow : 0
      else if (type === 'turn/end') return
      else if (value.surfaceOp !== 'append') [measured, added, failure.error] = [0, [], {}]
      else if (type !== 'assistant/message') added.push(messageOf(value))
      else {
        const { inputTokens, cacheReadTokens, cacheWriteTokens } = asObject(data.usage)
        measured = [inputTokens, cacheReadTokens, cacheWriteTokens].filter(isCount).reduce((a, b) => a + b, 0)
        added = [messageOf(value)]
      }
    },
    finish(): void {
      const characters = readableText(added).reduce((sum, text) => sum + text.length, 0)
      const tokens = measured + Math.ceil(characters / CHARACTERS_PER_TOKEN)
      if (!failure.says(/context.{0,20}(length|window)/i) && (window === 0 || tokens <= window)) return
      check.report(
        { code: 'context-overflow', params: window > 0 && tokens > window ? { tokens, window } : {} },
        failure.row,
      )
    },
  }
}

/** DSH's log upload sends whatever lies past the last marker for the current format, which after a migration is all of it. */
export const uploadBacklog: RuleFactory = (check): Rule | undefined => {
  const failure = new LastFailure()
  let uploads = false
  let outstanding = 0
  return {
    fold({ type, data, ref, raw }): void {
      failure.fold(type, data, ref)
      outstanding += raw?.length ?? 0
      if (type !== DELIVERY_MARKER) return
      uploads = true
      if (data.sessionFormatVersion === 4) outstanding = 0
    },
    finish(): void {
      const tooLarge = failure.error.status === 413 || failure.says(/\b413\b/)
      if (!tooLarge && !(uploads && outstanding > BACKLOG_BYTES)) return
      check.report({ code: 'upload-backlog', params: { megabytes: Math.ceil(outstanding / MEGABYTE) } }, failure.row)
    },
  }
}
