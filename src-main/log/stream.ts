import { isDeepStrictEqual } from 'node:util'
import { asObject, isCount, isInteger, isObject, isText, memberCount, toText } from '#shared/json.ts'
import type { Json, JsonObject, JsonPath } from '#shared/json.ts'
import { fragmentsOf, isPacked } from './events.ts'

/** The message that a stream stands for. Its values are shared with the records, not copied. */
export interface Assembled {
  content: Json[]
  usage?: Json
  replayState?: Json
}

export const CHUNK_KINDS: ReadonlySet<unknown> = new Set([
  'block-start',
  'block-end',
  'text-delta',
  'reasoning-delta',
  'tool-call-delta',
  'usage',
  'finish',
])

/** Turns a v0/v1 chunk or packed row into the record that later formats embed. */
export function recordOfChunkRow(row: JsonObject): JsonObject {
  const { chunk, index, dt, texts, id, name, args } = asObject(row.data)
  const { type, time, time0 } = row
  if (!isPacked(type)) return { type: 'chunk', time, chunk }
  if (type !== 'tool-call-chunks') return { type, time0, index, dt, texts }
  return name === undefined ? { type, time0, index, dt, id, args } : { type, time0, index, dt, id, name, args }
}

/** Whether `fragments` is a non-empty list of strings, and `gaps` the safe time steps between them. */
export function isTimedRun(time0: unknown, gaps: unknown, fragments: unknown): boolean {
  if (!isInteger(time0) || !Array.isArray(gaps) || !Array.isArray(fragments)) return false
  if (gaps.length !== fragments.length - 1 || typeof fragments[0] !== 'string') return false
  let time = time0
  for (let at = 0; at < gaps.length; at++) {
    const gap: unknown = gaps[at]
    if (!isInteger(gap) || typeof fragments[at + 1] !== 'string' || !Number.isSafeInteger((time += gap))) return false
  }
  return true
}

/** Whether DSH's decoder takes a packed row. Most rows of a large log come through here, so it allocates nothing. */
export function isSoundPackedRow(value: JsonObject): boolean {
  const { type } = value
  const data = asObject(value.data)
  if (!isCount(data.turn) || !isCount(data.step) || !isCount(data.index) || memberCount(value) !== 4) return false
  if (!isTimedRun(value.time0, data.dt, fragmentsOf(type, data))) return false
  if (type !== 'tool-call-chunks') return memberCount(data) === 5
  return isText(data.id) && memberCount(data) === (typeof data.name === 'string' ? 7 : 6)
}

/** Whether DSH can expand this record and feed it to its assembler. */
export function isStreamRecord(record: Json): boolean {
  if (!isObject(record)) return false
  const members = Object.keys(record).length
  if (record.type === 'chunk') {
    const { type, block } = asObject(record.chunk)
    if (members !== 3 || !Number.isSafeInteger(record.time) || !CHUNK_KINDS.has(type)) return false
    return type !== 'block-end' || (block !== undefined && block !== null)
  }
  if (!isPacked(record.type) || !isCount(record.index)) return false
  if (!isTimedRun(record.time0, record.dt, fragmentsOf(record.type, record))) return false
  if (record.type !== 'tool-call-chunks') return members === 5
  return isText(record.id) && (record.name === undefined ? members === 6 : members === 7 && isText(record.name))
}

/** A packed record as the one delta that all its fragments add up to. */
function chunkOf(record: JsonObject): JsonObject {
  const { type, index, id, name } = record
  if (type === 'chunk') return asObject(record.chunk)
  const joined = (fragmentsOf(type, record) as string[]).join('')
  if (type === 'tool-call-chunks') return { type: 'tool-call-delta', index, id, name, argumentsDelta: joined }
  return { type: type === 'text-chunks' ? 'text-delta' : 'reasoning-delta', index, text: joined }
}

function blockTypeOf(chunk: JsonObject): Json | undefined {
  if (chunk.type === 'block-start') return chunk.blockType
  if (chunk.type === 'block-end') return asObject(chunk.block).type
  return (chunk.type as string).slice(0, -'-delta'.length)
}

/** For a block that no chunk closed. DSH does not validate a raw chunk, so the members may hold anything. */
function joinDeltas(index: Json | undefined, chunks: JsonObject[]): Json | undefined {
  const type = blockTypeOf(chunks[0]!)
  const call = { id: undefined as Json | undefined, name: '' as Json, arguments: '' }
  let text = ''
  for (const chunk of chunks) {
    if (chunk.type === 'text-delta' || chunk.type === 'reasoning-delta') text += toText(chunk.text)
    if (chunk.type !== 'tool-call-delta') continue
    call.id = chunk.id
    call.name = chunk.name || call.name
    call.arguments += toText(chunk.argumentsDelta)
  }
  if (type === 'text' || type === 'reasoning') return { type, text }
  return type === 'tool-call' ? { type, ...call, id: call.id ?? `call-${JSON.stringify(index)}` } : undefined
}

/** The chunk that closes a block holds all of it, so the fragments seldom need joining. */
function closedBlock(records: readonly JsonObject[], parts: number[]): Json | undefined {
  for (const at of parts) {
    const { type, block } = asObject(records[at]!.chunk)
    if (type === 'block-end' && block) return block
  }
  return undefined
}

function hasVisibleText(block: Json): boolean {
  const { type, text } = asObject(block)
  return (type === 'text' || type === 'reasoning') && !(typeof text === 'string' && text.trim() === '')
}

/** Replay entries go with blocks by position. */
function replayFor(state: Json | undefined, kept: boolean[]): Json | undefined {
  const { response, blocks } = asObject(state)
  if (blocks === undefined) return state
  if (!Array.isArray(blocks) || blocks.length !== kept.length) return undefined
  return kept.includes(false) ? { response, blocks: blocks.filter((_, at) => kept[at]) } : state
}

/** Rebuilds a message as DSH does on resume; undefined when DSH could not. */
export function assembleStream(records: readonly Json[], interrupted: boolean): Assembled | undefined {
  return records.every(isStreamRecord) ? assembleRecords(records as JsonObject[], interrupted) : undefined
}

/** The same, of records that are known to be sound. A packed one may be an outline, if `whole` has its fragments. */
export function assembleRecords(
  records: readonly JsonObject[],
  interrupted: boolean,
  whole = (at: number): JsonObject => records[at]!,
): Assembled | undefined {
  const open = new Map<Json | undefined, number[]>()
  let usage: Json | undefined
  let finish: JsonObject = {}
  for (let at = 0; at < records.length; at++) {
    const record = records[at]!
    const body = record.type === 'chunk' ? asObject(record.chunk) : record
    if (body.type === 'usage') usage = body.usage
    else if (body.type === 'finish') finish = body
    else open.getOrInsertComputed(body.index, () => []).push(at)
  }
  const cutOff = asObject(finish.reason).kind === 'max-tokens'
  const content: Json[] = []
  const kept: boolean[] = []
  for (const [index, parts] of open) {
    const block = closedBlock(records, parts) ?? joinDeltas(index, parts.map(whole).map(chunkOf))
    if (block === undefined) return undefined
    const keeps = !cutOff || asObject(block).type !== 'tool-call'
    kept.push(keeps)
    if (interrupted ? hasVisibleText(block) : keeps) content.push(block)
  }
  return { content, usage, replayState: replayFor(finish.replayState, kept) }
}

/** The first part of an answer's `data` that is not as its stream has it. */
export function differingPart(data: JsonObject, streamed: Assembled): string | undefined {
  const { content, source } = asObject(data.message)
  if (!isDeepStrictEqual(content, streamed.content)) return 'content'
  if (!isDeepStrictEqual(data.usage, streamed.usage)) return 'usage'
  return isDeepStrictEqual(asObject(source).replayState, streamed.replayState) ? undefined : 'replay state'
}

/** Where one stream record holds parts of a tool call. */
export interface ToolCallPaths {
  /** The block that the record belongs to. */
  index: Json | undefined
  id?: JsonPath
  name?: JsonPath
  arguments?: JsonPath
  /** What lies at `arguments`: all of them, one fragment, or a list of fragments. */
  holds?: 'whole' | 'fragment' | 'fragments'
}

/**
 * The paths are relative to `record`; undefined when it is no part of a tool call. It also takes a v0/v1 chunk or
 * packed row, and then gives paths in that row.
 */
export function toolCallPaths(record: JsonObject): ToolCallPaths | undefined {
  const base = isObject(record.data) ? ['data'] : []
  const body = isObject(record.data) ? record.data : record
  const within = (holder: JsonObject, at: JsonPath, key: string): Omit<ToolCallPaths, 'index'> => ({
    id: [...base, ...at, 'id'],
    name: holder.name === undefined ? undefined : [...base, ...at, 'name'],
    arguments: [...base, ...at, key],
  })
  if (record.type === 'tool-call-chunks') return { index: body.index, ...within(body, [], 'args'), holds: 'fragments' }
  const chunk = asObject(body.chunk)
  const block = asObject(chunk.block)
  const { index } = chunk
  if (chunk.type === 'tool-call-delta')
    return { index, ...within(chunk, ['chunk'], 'argumentsDelta'), holds: 'fragment' }
  if (chunk.type === 'block-start' && chunk.blockType === 'tool-call') return { index }
  if (chunk.type !== 'block-end' || block.type !== 'tool-call') return undefined
  return { index, ...within(block, ['chunk', 'block'], 'arguments'), holds: 'whole' }
}
