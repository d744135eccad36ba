import { asArray, asObject, type JsonObject } from '#shared/json.ts'
import { streamSession, type SessionStream } from '../../src-main/demo/generate.ts'
import { Random } from '../../src-main/demo/random.ts'
import { fragmentsKey, isPacked } from '../../src-main/log/events.ts'
import type { FormatVersion } from '../../src-main/log/log.ts'
import { inventConversation } from './conversation.ts'

/** What a model streams between two of DSH's flushes. */
const FRAGMENTS_PER_FLUSH = 26
/** A longer log says these turns again, further apart than zstd looks back. */
const DISTINCT_TURNS = 400
const COMPACT_EVERY = 25

export interface SessionShape {
  seed: number
  version: FormatVersion
  turns: number
}

function cutRun(row: JsonObject): JsonObject[] {
  const data = asObject(row.data)
  const key = fragmentsKey(row.type)
  const fragments = asArray(data[key])
  const gaps = data.dt as number[]
  const rows: JsonObject[] = []
  for (let at = 0, time0 = row.time0 as number; at < fragments.length; at += FRAGMENTS_PER_FLUSH) {
    const end = at + FRAGMENTS_PER_FLUSH
    const part = { ...data, dt: gaps.slice(at, end - 1), [key]: fragments.slice(at, end) }
    rows.push({ ...row, seq0: (row.seq0 as number) + at, time0, data: part })
    time0 = gaps.slice(at, end).reduce((time, gap) => time + gap, time0)
  }
  return rows
}

/** A v0 DSH flushes while the model streams, so one block lies in many frames. */
function* flushOften(batches: Iterable<JsonObject[]>): Generator<JsonObject[]> {
  for (const batch of batches) {
    const last = batch.at(-1)!
    const [first, ...rest] = isPacked(last.type) ? cutRun(last) : [last]
    yield batch.with(-1, first!)
    for (const row of rest) yield [row]
  }
}

/** A valid session of any length, shaped like a real one. */
export function realisticSession({ seed, version, turns }: SessionShape): SessionStream {
  const distinct = inventConversation(new Random(seed), Math.min(turns, DISTINCT_TURNS))
  const script = Array.from({ length: turns }, (_, at) => distinct[at % distinct.length]!)
  const { header, batches } = streamSession({ seed, version, turns: 0, script, compactEvery: COMPACT_EVERY })
  return { header, batches: flushOften(batches) }
}
