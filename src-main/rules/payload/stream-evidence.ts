import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isCount, isObject, type Json, type JsonObject } from '#shared/json.ts'
import { isPacked, messageOf } from '../../log/events.ts'
import { assembleStream } from '../../log/stream.ts'
import { citedChunks, streamOf } from '../lifecycle/attempts.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { survives } from './blocks.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'

const USAGE_MEMBER = /^(input|output|total|cacheRead|cacheWrite|reasoning)Tokens$/

const isUsage = (usage: Json | undefined): usage is JsonObject =>
  isObject(usage) &&
  isCount(usage.inputTokens) &&
  isCount(usage.outputTokens) &&
  Object.entries(usage).every(([key, count]) => USAGE_MEMBER.test(key) && isCount(count))

const disagrees = (part: string): Fault => ({
  code: 'stream-disagrees',
  refusal: 'when-read',
  risk: 'low',
  dshSays: `${part} disagrees with its embedded stream`,
  spreads: true,
})

/** The holders of the raw chunks that DSH compares this message with: stream records, or the data of chunk rows. */
const chunkHolders = (check: Check, event: Event): Json[] =>
  check.version < 2
    ? citedChunks(check, event)
        .filter(({ type }) => !isPacked(type))
        .map(({ data }) => data)
    : asArray(event.data.stream)

const chunkIn = (holder: Json | undefined): JsonObject => asObject(asObject(holder).chunk)

/** The stream has the token counts as the provider sent them. */
export const streamedUsage: RuleFactory = (check): Rule | undefined => {
  if (check.version > 3) return undefined
  return {
    types: ['assistant/message'],
    inspect(event): void {
      const { usage } = chunkIn(chunkHolders(check, event).findLast((holder) => chunkIn(holder).type === 'usage'))
      if (isDeepStrictEqual(usage, event.data.usage) || !isUsage(usage)) return
      reportEdits(check, disagrees('usage'), editsBetween(event.data.usage, { ...usage }, ['data', 'usage']))
    },
  }
}

const isCall = (block: Json | undefined): boolean => asObject(block).type === 'tool-call'

/** An answer that has lost a call, and nothing that its stream lacks, takes the stream's content. */
export const streamedCalls: RuleFactory = (check): Rule | undefined => {
  if (check.version > 3) return undefined
  return {
    types: ['assistant/message'],
    inspect(event): void {
      const { content } = messageOf(event.value)
      const calls = asArray(content).filter(isCall).length
      if (chunkHolders(check, event).filter((holder) => isCall(chunkIn(holder).block)).length <= calls) return
      const streamed = assembleStream(streamOf(check, event), event.data.interrupted === true)?.content ?? []
      const started = check.ahead(
        ({ type }) => type === 'tool/call',
        ({ type }) => type === 'step/end',
      )
      if (!started || streamed.filter(isCall).length <= calls || !survives(content, streamed)) return
      reportField(
        check,
        { ...disagrees('content'), risk: 'medium' },
        ['data', 'message', 'content'],
        structuredClone(streamed),
      )
    },
  }
}
