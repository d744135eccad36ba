import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { constants, createZstdCompress } from 'node:zlib'
import { asObject, type JsonObject } from '#shared/json.ts'
import type { SessionStream } from '../../src-main/demo/generate.ts'
import { encodeBatch, logPath, writeOldFile } from '../../src-main/demo/write.ts'
import { widthOf } from '../../src-main/log/events.ts'
import { realisticSession, type SessionShape } from './session.ts'

const WRITE_FRAMES = 2000

export interface LogRecipe extends SessionShape {
  /**
   * One in each of `count` turns, spread from the start of the log.
   * - `patch`: a message has no id. Its repair changes that row.
   * - `insert`: a call has no result. Its repair adds a row, and so renumbers all that follow.
   * - `frame`: the middle of a frame is overwritten.
   */
  faults?: { kind: 'patch' | 'insert' | 'frame'; count: number }
  /** As DSH's migration leaves it: the header's frame and one more. */
  oneFrame?: boolean
}

/** What was written, added up over the logs of an input. */
export type Tally = Record<'bytes' | 'decoded' | 'frames' | 'rows' | 'events', number>

export const emptyTally = (): Tally => ({
  bytes: 0,
  decoded: 0,
  frames: 0,
  rows: 0,
  events: 0,
})

/** Changes the batch if it is the one that takes the fault, and says whether it was. */
function inject(batch: JsonObject[], kind: NonNullable<LogRecipe['faults']>['kind']): boolean {
  const row = batch.find(({ type }) => type === 'tool/result')
  if (!row) return false
  if (kind === 'patch') delete asObject(asObject(row.data).message).id
  if (kind === 'insert')
    batch[batch.indexOf(row)] = { type: 'todo/write', seq: row.seq, time: row.time, data: { todos: [] } }
  return true
}

function* encodeBody({ batches }: SessionStream, recipe: LogRecipe, tally: Tally): Generator<Buffer> {
  const { faults, turns, version, oneFrame } = recipe
  let turn = 0
  let made = 0
  for (const batch of batches) {
    if (batch.some(({ type }) => type === 'turn/start')) turn++
    const hit = faults && made < faults.count && turn > (made * turns) / faults.count && inject(batch, faults.kind)
    const text = encodeBatch(batch, false)
    const bytes = oneFrame ? text : encodeBatch(batch)
    if (hit) made++
    if (hit && faults.kind === 'frame') bytes.fill(0x55, 40, 140)
    tally.decoded += text.length
    tally.rows += batch.length
    for (const row of batch) tally.events += widthOf(row, version)
    yield bytes
  }
}

/** The frames after the header's. */
async function bodyOf(session: SessionStream, recipe: LogRecipe, tally: Tally): Promise<Iterable<Buffer>> {
  const parts = encodeBody(session, recipe, tally)
  if (!recipe.oneFrame) return parts
  const compressor = createZstdCompress({ params: { [constants.ZSTD_c_checksumFlag]: 1 } })
  return [await buffer(Readable.from(parts).pipe(compressor))]
}

function* inLargeWrites(frames: Iterable<Buffer>, tally: Tally): Generator<Buffer> {
  let held: Buffer[] = []
  for (const frame of frames) {
    tally.frames++
    tally.bytes += frame.length
    if (held.push(frame) < WRITE_FRAMES) continue
    yield Buffer.concat(held)
    held = []
  }
  yield Buffer.concat(held)
}

/** Writes one log under a sessions root, and returns its path. */
export async function writeLog(root: string, recipe: LogRecipe, tally: Tally): Promise<string> {
  const session = realisticSession(recipe)
  tally.decoded += encodeBatch([session.header], false).length
  const body = await bodyOf(session, recipe, tally)
  const frames = [[encodeBatch([session.header])], body].values().flatMap((part) => part)
  return writeOldFile(logPath(root, session), inLargeWrites(frames, tally))
}
