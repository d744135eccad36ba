import { BLOCK_HEADER_BYTES, CHECKSUM_BYTES, MAGIC, walkFrame } from './frames.ts'
import { SMALL_TEXT_BYTES, type SmallDecoder } from './zstd.ts'

/** Bytes to lay over a damaged frame, from its start. */
export interface Patch {
  at: number
  bytes: number[]
}

/** Work is counted in bytes handled, never in time, so that every machine reaches the same result. */
const WORK_PER_FRAME = 1.2e10
export const WORK_PER_FILE = 3e10
const WORK_PER_WALK = 30
const WORK_PER_DECODE = 1000
/** How much text a failed attempt is taken to have produced for each stored byte. */
const ASSUMED_RATIO = 4

/** The budget tries every bit of 19 KB. In a frame of twice that, the few it reaches are not worth the wait. */
const LARGEST_SEARCHED_BYTES = 40 * 1024
const MAX_FRAME_HEADER_BYTES = 18
const MAX_BLOCK_BYTES = 128 * 1024
/** As many as a frame that decodes in one call can fill. */
const SEARCHED_BLOCKS = SMALL_TEXT_BYTES / MAX_BLOCK_BYTES
const LAST = 1
const RAW = 0
const COMPRESSED = 2 << 1

/** Every block but the last decodes to a full block's worth, however small it is stored. */
const attemptWork = (storedBytes: number, blocks: number): number =>
  WORK_PER_DECODE + Math.max(storedBytes * ASSUMED_RATIO, (blocks - 1) * MAX_BLOCK_BYTES)

export function patched(frame: Buffer, { at, bytes }: Patch): Buffer {
  const copy = Buffer.from(frame)
  copy.set(bytes, at)
  return copy
}

function* flips(frame: Buffer, start: number, end: number): Generator<Patch> {
  for (let at = start; at < Math.min(end, frame.length); at++) {
    for (let bit = 0; bit < 8; bit++) yield { at, bytes: [frame[at]! ^ (1 << bit)] }
  }
}

function blockHeader(at: number, size: number, flags: number): Patch {
  const header = (size << 3) | flags
  return { at, bytes: [header & 0xff, (header >> 8) & 0xff, header >> 16] }
}

/** Every header that would let the block at `at` fit a frame ending at `end`. */
function* blockHeaders(at: number, end: number): Generator<Patch> {
  const room = end - CHECKSUM_BYTES - at - BLOCK_HEADER_BYTES
  if (room < 0) return
  if (room <= MAX_BLOCK_BYTES) yield* [COMPRESSED, RAW].map((type) => blockHeader(at, room, type | LAST))
  for (let size = 1; size < Math.min(room, MAX_BLOCK_BYTES); size++) yield blockHeader(at, size, COMPRESSED)
}

/** The few bytes that give a frame its shape come first, since the budget may not reach the rest. */
function* candidates(frame: Buffer): Generator<Patch> {
  const blocks: number[] = []
  const shape = walkFrame(frame, 0, ({ start }) => blocks.push(start))
  if (shape.problem === 'invalid frame magic') {
    yield { at: 0, bytes: [...MAGIC] }
    return
  }
  yield* flips(frame, MAGIC.length, blocks[0] ?? MAX_FRAME_HEADER_BYTES)
  for (const at of blocks.slice(0, SEARCHED_BLOCKS)) yield* flips(frame, at, at + BLOCK_HEADER_BYTES)
  if (shape.problem || shape.end !== frame.length) {
    for (const at of blocks.slice(0, SEARCHED_BLOCKS)) yield* blockHeaders(at, frame.length)
  }
  if (shape.problem || !shape.checksummed) return
  const checksum = shape.end - CHECKSUM_BYTES
  yield* flips(frame, checksum, shape.end)
  if (shape.end <= LARGEST_SEARCHED_BYTES) yield* flips(frame, blocks[0]!, checksum)
}

/**
 * Looks for one flipped bit, or one overwritten magic number or block header, whose undoing makes the frame at the
 * start of `region`, which runs to the next magic number, pass its checksum.
 * That checksum is the only evidence accepted.
 */
export function searchCorrection(
  region: Buffer,
  decode: SmallDecoder,
  allowance: number,
): { patch?: Patch; work: number } {
  const frame = Buffer.from(region)
  const budget = Math.min(allowance, WORK_PER_FRAME)
  let work = frame.length
  let blocks = 0
  const countBlock = (): void => {
    blocks++
  }
  for (const patch of candidates(region)) {
    if (work > budget) break
    frame.set(patch.bytes, patch.at)
    blocks = 0
    const shape = walkFrame(frame, 0, countBlock)
    work += WORK_PER_WALK * (blocks + 1)
    // A guessed block header fits by chance far too often, unless the frame must also end where the next one starts.
    const fits = !shape.problem && (patch.bytes.length !== BLOCK_HEADER_BYTES || shape.end === frame.length)
    if (fits && shape.checksummed) {
      const text = decode(frame.subarray(0, shape.end), SMALL_TEXT_BYTES)
      if (typeof text !== 'string') return { patch, work }
      work += attemptWork(shape.end, blocks)
    }
    region.copy(frame, patch.at, patch.at, patch.at + patch.bytes.length)
  }
  return { work }
}
