import { asArray, asObject, isText, setAt, valueAt, type JsonObject, type JsonPath } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { toolCallPaths, type ToolCallPaths } from '../../log/stream.ts'
import type { Check, Event, Mend } from '../rule.ts'

export type CallField = 'id' | 'name' | 'arguments'

/** An assistant message with, in v0 and v1, the chunk rows that streamed it. */
export interface Streamed {
  message: Event
  chunks: Event[]
}

interface Copy {
  row: Event
  base: JsonPath
  paths: ToolCallPaths
}

export const streamedBy = (check: Check, message: Event): Streamed => ({
  message,
  chunks: check.state.attempt?.chunks ?? [],
})

export const blocksOf = (message: Event): JsonObject[] => asArray(messageOf(message.value).content).map(asObject)

/** The stream records of the call in this block. Calls come in the same order in a message and in its stream. */
function streamCopies({ message, chunks }: Streamed, blockIndex: number): Copy[] {
  const records = [
    ...chunks.map((row) => ({ row, base: [], record: row.value })),
    ...asArray(message.data.stream).map((record, at) => ({ row: message, base: ['data', 'stream', at], record })),
  ]
  const copies = records.flatMap(({ row, base, record }) => {
    const paths = toolCallPaths(asObject(record))
    return paths ? [{ row, base, paths }] : []
  })
  const callsBefore = blocksOf(message).filter(({ type }, at) => at < blockIndex && type === 'tool-call').length
  return [...Map.groupBy(copies, ({ paths }) => paths.index).values()][callsBefore] ?? []
}

/** The first id or name that the stream gave a call; later deltas may have blanked it. */
export function firstStreamed(streamed: Streamed, blockIndex: number, field: 'id' | 'name'): string | undefined {
  return streamCopies(streamed, blockIndex)
    .map(({ row, base, paths }) => paths[field] && valueAt(row.value, [...base, ...paths[field]]))
    .find(isText)
}

/** Changes a call in its message and wherever the stream repeats it, so that the two still agree. */
export function rewriteCall(mend: Mend, streamed: Streamed, blockIndex: number, field: CallField, value: string): void {
  if (!mend.active) return
  mend.set(['data', 'message', 'content', blockIndex, field], value, streamed.message.ref)
  let unsent = value
  for (const { row, base, paths } of streamCopies(streamed, blockIndex)) {
    if (!paths[field]) continue
    const path = [...base, ...paths[field]]
    const old = valueAt(row.value, path)
    let next: string | string[] = value
    if (field === 'arguments' && paths.holds !== 'whole') {
      next = Array.isArray(old) ? old.map((_, at) => (at === 0 ? unsent : '')) : unsent
      unsent = ''
    }
    if (next === old) continue
    mend.set(path, next, row.ref)
    // A chunk row has left the checker by now, but the comparison with its message is still to come.
    setAt(row.value, path, next)
  }
}

/** For the message under inspection. The `tool/call` and results follow by themselves. */
export function renameCall(
  check: Check,
  mend: Mend,
  message: Event,
  blockIndex: number,
  field: CallField,
  value: string,
): void {
  rewriteCall(mend, streamedBy(check, message), blockIndex, field, value)
}
