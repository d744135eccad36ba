import { isDeepStrictEqual } from 'node:util'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, setAt, type JsonObject } from '#shared/json.ts'
import { pluginSource, replaceKeys, resultPath, textBlock, WITHDRAWABLE } from '../log/events.ts'
import type { Log, Row } from '../log/log.ts'
import { blocksOf } from '../rules/common/call-copies.ts'
import { INVENTED_ID } from '../rules/common/placeholders.ts'
import type { Event, RowRef } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

const NOTE = '[The user withdrew this content from the conversation.]'

/** The stored rows that the user can mean. Of a row and its exact repeats, the repairs before this keep only one. */
async function candidates(stored: Log, seq: number, row?: number): Promise<(number | undefined)[]> {
  const sharing: Row[] = []
  for await (const rows of stored.rows()) sharing.push(...rows.filter(({ value }) => asObject(value).seq === seq))
  const named = sharing.find(({ origin }) => origin === row)
  return sharing
    .filter(({ value }) => row === undefined || isDeepStrictEqual(value, named?.value))
    .map(({ origin }) => origin)
}

function noteFor(target: Event, version: number): JsonObject {
  const content = [textBlock(NOTE)]
  if (target.type !== 'tool/result') {
    const id = `${INVENTED_ID}withdrawn-${target.ref.seq}`
    return {
      type: 'user/message',
      data: { id, role: 'user', content, source: pluginSource('dsh-repair-workbench', version) },
    }
  }
  const note = { type: target.type, data: structuredClone(target.data) }
  setAt(note, [...resultPath(version), 'content'], content)
  return note
}

/** Shadows one message with a note. An answer takes the results of its calls along, so that none is left unpaired. */
export async function withdraw(stored: Log, seq: number, row?: number): Promise<TransformRule> {
  const origins = await candidates(stored, seq, row)
  return ({ state, version }, change) => {
    const meant: Event[] = []
    let lastTurnEnd: RowRef | undefined
    return {
      types: [...WITHDRAWABLE, 'turn/end'],
      fold(event): void {
        if (event.type === 'turn/end') lastTurnEnd = event.ref
        else if (origins.includes(event.ref.origin)) meant.push(event)
      },
      finish(): void {
        if (meant.length > 1) throw new WorkbenchError('seq-ambiguous', { seq })
        const [target] = meant
        const at = target ? state.surface.indexOf(target.ref.seq) : -1
        if (!target || at < 0) throw new WorkbenchError('not-in-model-view', { seq })
        const calls = blocksOf(target).filter(({ type }) => type === 'tool-call')
        if (calls.some(({ id }) => state.calls.has(id as string))) throw new WorkbenchError('calls-still-open', { seq })
        const nodes = state.surface.slice(at, at + 1 + calls.length)
        const [start, end] = replaceKeys(version)
        const surfaceOp = { op: 'replace', [start]: nodes[0], [end]: nodes.at(-1) }
        // A result may be replaced only inside a turn.
        const before = target.type === 'tool/result' && !state.turn ? lastTurnEnd : undefined
        change(target.ref).insert({ ...noteFor(target, version), surfaceOp, sourceEventSeqs: nodes }, before)
      },
    }
  }
}
