import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, setAt, type JsonObject } from '#shared/json.ts'
import { pluginSource, replaceKeys, resultPath, textBlock } from '../log/events.ts'
import type { Log } from '../log/log.ts'
import { blocksOf } from '../rules/lifecycle/call-copies.ts'
import { INVENTED_ID } from '../rules/lifecycle/placeholders.ts'
import type { Event, RowRef } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

const NOTE = '[The user withdrew this content from the conversation.]'
const WITHDRAWABLE = ['user/message', 'assistant/message', 'tool/result']

/** The user picks a seq of the stored log, which the repairs before this may have changed. */
async function rowOfSeq(stored: Log, seq: number): Promise<number | undefined> {
  for await (const rows of stored.rows()) {
    const row = rows.find(({ value }) => asObject(value).seq === seq)
    if (row) return row.origin
  }
  return undefined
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
export async function withdraw(stored: Log, seq: number): Promise<TransformRule> {
  const origin = await rowOfSeq(stored, seq)
  return ({ state, version }, change) => {
    let target: Event | undefined
    let lastTurnEnd: RowRef | undefined
    return {
      types: [...WITHDRAWABLE, 'turn/end'],
      fold(event): void {
        if (event.type === 'turn/end') lastTurnEnd = event.ref
        else if (event.ref.origin === origin) target = event
      },
      finish(): void {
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
