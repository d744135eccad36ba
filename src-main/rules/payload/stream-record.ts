import { asArray, asObject, isCount, isInteger, isText, type Json, type JsonObject } from '#shared/json.ts'
import { fragmentsKey, isPacked } from '../../log/events.ts'
import { CHUNK_KINDS, isTimedRun } from '../../log/stream.ts'
import { isToolChange } from './blocks.ts'
import { asNumber } from '../common/values.ts'
import { isReleasedBlock, RELEASED_BLOCK_MEMBERS } from '../common/released.ts'

/** The block that was being streamed when a damaged record arrived. */
export class StreamPosition {
  index = 0
  blockType: Json | undefined = 'text'
  callId: string | undefined
  toolName: string | undefined

  /** Takes in a chunk, or the body of a packed row or record. */
  advance({ type, index, blockType, id, name }: JsonObject): void {
    if (type === 'finish' || type === 'block-start' || (isCount(index) && index !== this.index)) {
      this.index = isCount(index) ? index : 0
      this.blockType = blockType
      this.callId = this.toolName = undefined
    }
    if (isText(id)) this.callId = id
    if (isText(name)) this.toolName = name
  }
}

/** Whether the migrations and the loader accept the block that a chunk opens or closes. */
export function hasLegalBlock(chunk: JsonObject, version: number): boolean {
  if (chunk.type !== 'block-start' && chunk.type !== 'block-end') return true
  const kind = chunk.type === 'block-start' ? chunk.blockType : asObject(chunk.block).type
  if (version < 3) return chunk.type === 'block-end' ? isReleasedBlock(chunk.block) : RELEASED_BLOCK_MEMBERS.has(kind)
  return kind !== 'tool-result' && (version === 3 ? typeof kind === 'string' : !isToolChange(kind))
}

const countOr = (value: Json | undefined, fallback: number): number => [asNumber(value)].find(isCount) ?? fallback

export const timeOr = (value: Json | undefined, fallback: number): number =>
  [asNumber(value)].find(isInteger) ?? fallback

/** The members of a packed run but its `type`, with one fragment for each that it has now. */
export function mendedRun(type: unknown, run: JsonObject, position: StreamPosition, time: number): JsonObject {
  const key = fragmentsKey(type)
  const stored = run[key]
  const items = Array.isArray(stored) && stored.length > 0 ? stored : [stored]
  const fragments = items.map((item) => (typeof item === 'string' ? item : ''))
  const time0 = timeOr(run.time0, time)
  const gaps = fragments.slice(1).map((_, at) => timeOr(asArray(run.dt)[at], 0))
  const dt = isTimedRun(time0, gaps, fragments) ? gaps : gaps.map(() => 0)
  const mended: JsonObject = { time0, index: countOr(run.index, position.index), dt, [key]: fragments }
  if (key === 'texts') return mended
  const id = [run.id, position.callId].find(isText) ?? `call-${time0}`
  return isText(run.name) ? { ...mended, id, name: run.name } : { ...mended, id }
}

const KIND_BY_MEMBER = [
  ['block', 'block-end'],
  ['blockType', 'block-start'],
  ['usage', 'usage'],
  ['reason', 'finish'],
  ['argumentsDelta', 'tool-call-delta'],
] as const

function kindOf(chunk: JsonObject, position: StreamPosition): Json | undefined {
  if (CHUNK_KINDS.has(chunk.type)) return chunk.type
  if (chunk.text !== undefined) return position.blockType === 'reasoning' ? 'reasoning-delta' : 'text-delta'
  return KIND_BY_MEMBER.find(([member]) => member in chunk)?.[1]
}

/** Undefined when the chunk is best left out: the rest of the stream and the message say what it said. */
export function mendedChunk(stored: JsonObject, position: StreamPosition, version: number): JsonObject | undefined {
  const type = kindOf(stored, position)
  const chunk: JsonObject = { ...stored, type }
  const index = countOr(chunk.index, position.index)
  const string = (value: Json | undefined): string => (typeof value === 'string' ? value : '')
  if (type === 'text-delta' || type === 'reasoning-delta') return { ...chunk, index, text: string(chunk.text) }
  if (type !== 'tool-call-delta') return type !== undefined && hasLegalBlock(chunk, version) ? chunk : undefined
  const { name, ...rest } = chunk
  const id = typeof chunk.id === 'string' ? chunk.id : (position.callId ?? '')
  return { ...(typeof name === 'string' ? chunk : rest), index, id, argumentsDelta: string(chunk.argumentsDelta) }
}

/** An embedded record in a form that DSH can expand, or undefined. */
export function mendedRecord(value: Json, position: StreamPosition, time: number, version: number): Json | undefined {
  const record = asObject(value)
  if (isPacked(record.type)) return { type: record.type, ...mendedRun(record.type, record, position, time) }
  const chunk = mendedChunk(asObject(record.chunk), position, version)
  return chunk && { type: 'chunk', time: timeOr(record.time, time), chunk }
}
