import { asArray, asObject, valueAt, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { dispatchTypes, isSurfaceType, messagePath } from './events.ts'

/** The member of `data` that holds a list of messages, for the two types that have one. */
export const messageListKey = (type: unknown): string | undefined =>
  type === 'agent/inbox/spliced' ? 'inserted' : type === 'session/title-llm-request' ? 'messages' : undefined

/** Where an event keeps messages. */
export function messageSlots(event: JsonObject, version: number): JsonPath[] {
  if (isSurfaceType(event.type, version)) return [messagePath(event.type)]
  const key = messageListKey(event.type)
  return key ? asArray(asObject(event.data)[key]).map((_, index) => ['data', key, index]) : []
}

/** Where a log-only event keeps a list of blocks outside any message slot. */
export function looseBlockLists(event: JsonObject, version: number): JsonPath[] {
  if (event.type === 'team/message/queued') return [['data', 'message', 'content']]
  if (event.type === dispatchTypes(version)[1]) return [['data', 'content']]
  if (event.type !== 'compaction/summary') return []
  const summary = ['data', 'summary']
  return asObject(event.data).rawOutput === undefined ? [summary] : [summary, ['data', 'rawOutput']]
}

/** Calls `visit` for each block of the message at `slot`, and for each block inside a `tool-result` wrapper. */
export function forEachBlock(
  event: JsonObject,
  slot: JsonPath,
  visit: (block: JsonObject, path: JsonPath) => void,
): void {
  asArray(asObject(valueAt(event, slot)).content).forEach((item, index) => {
    const block = asObject(item)
    const path = [...slot, 'content', index]
    visit(block, path)
    if (block.type === 'tool-result') forEachBlock(event, path, visit)
  })
}

export function isCheckpointSource(source: Json | undefined): boolean {
  const { kind, plugin } = asObject(source)
  return kind === 'compact-checkpoint' || plugin === 'compact'
}
