import { asArray, asObject, toNumber, type Json, type JsonObject } from '#shared/json.ts'
import { ANY_FORMAT, fragmentsKey, fragmentsOf, isChunk, isPacked, seqOf, widthOf } from '../../log/events.ts'

/** A repeated batch is a fraction of a second of streaming. */
const REMEMBERED_ROWS = 512

const DELTA_TYPES = new Map<Json | undefined, string>([
  ['text-chunks', 'text-delta'],
  ['reasoning-chunks', 'reasoning-delta'],
  ['tool-call-chunks', 'tool-call-delta'],
])

/** What one event of a chunk row says, the same whether it is packed or not. */
function itemOf(row: JsonObject, item: number): string {
  const data = asObject(row.data)
  const chunk = asObject(data.chunk)
  const said = isPacked(row.type)
    ? [DELTA_TYPES.get(row.type), data.index, asArray(fragmentsOf(row.type, data))[item]]
    : [chunk.type, chunk.index, chunk.text ?? chunk.argumentsDelta ?? chunk]
  return JSON.stringify([data.turn, data.step, ...said])
}

/** The chunk rows of v0 and v1 that were read last. */
export class RecentChunks {
  #rows: { seq: number; end: number; row: JsonObject }[] = []

  get finished(): boolean {
    return asObject(asObject(this.#rows.at(-1)?.row.data).chunk).type === 'finish'
  }

  /** Takes the next row, and says how many of its first events repeat what was stored under the same seqs. */
  repeatsIn(row: JsonObject): number {
    const seq = seqOf(row, ANY_FORMAT)
    if (!isChunk(row.type) || seq === undefined) return 0
    const width = widthOf(row, ANY_FORMAT)
    let repeats = 0
    const behind = seq < (this.#rows.at(-1)?.end ?? 0)
    for (const stored of behind ? this.#rows : []) {
      const covers = (at: number): boolean => at >= stored.seq && at < stored.end && repeats < width
      while (covers(seq + repeats) && itemOf(stored.row, seq + repeats - stored.seq) === itemOf(row, repeats)) repeats++
    }
    if (this.#rows.length === 2 * REMEMBERED_ROWS) this.#rows = this.#rows.slice(REMEMBERED_ROWS)
    if (repeats < width) this.#rows.push({ seq, end: seq + width, row })
    return repeats
  }

  /** The type of a packed row that lost it, going by its members and by the start of its block. */
  typeOf(row: JsonObject): string | undefined {
    const { args, texts, index } = asObject(row.data)
    if (Array.isArray(args)) return 'tool-call-chunks'
    if (!Array.isArray(texts)) return undefined
    const start = this.#rows
      .map((stored) => asObject(asObject(stored.row.data).chunk))
      .findLast((chunk) => chunk.type === 'block-start' && chunk.index === index)
    return start?.blockType === 'reasoning' ? 'reasoning-chunks' : 'text-chunks'
  }
}

/** The packed row without its first events. */
export function withoutFirst(row: JsonObject, count: number): JsonObject {
  const data = asObject(row.data)
  const steps = asArray(data.dt)
  const key = fragmentsKey(row.type)
  return {
    ...row,
    seq0: toNumber(row.seq0) + count,
    time0: steps.slice(0, count).reduce<number>((time, step) => time + (toNumber(step) || 0), toNumber(row.time0) || 0),
    data: { ...data, dt: steps.slice(count), [key]: asArray(data[key]).slice(count) },
  }
}
