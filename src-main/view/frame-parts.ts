import type { ByteRange } from '#shared/findings.ts'
import type { BytePart } from '#shared/views.ts'
import type { Bytes } from '../log/bytes.ts'
import type { IndexedFrame } from '../log/frame-index.ts'
import { BLOCK_HEADER_BYTES, CHECKSUM_BYTES, MAGIC, walkFrame, type Block } from '../log/frames.ts'
import type { IndexedLog } from './indexed-log.ts'

const CHECKSUM_FLAG = 4

/** Walking a huge frame reads all over the file, so its parts are kept. */
const MANY_PARTS = 64
const partsOfHugeFrames = new WeakMap<IndexedLog, Map<number, BytePart[]>>()

/** A damaged size may point far outside the frame, so the walk is given the file only as far as the frame's end. */
const upTo = (bytes: Bytes, length: number): Bytes => ({
  length,
  readUIntLE: (offset, byteLength) => bytes.readUIntLE(offset, byteLength),
  subarray: (start, end) => bytes.subarray(start, end),
})

function structureOf(file: Bytes, { bytes: [start, end], state }: IndexedFrame): BytePart[] {
  const blocks: Block[] = []
  const walked = walkFrame(upTo(file, end), start, (block) => blocks.push(block))
  if (state === 'zeros' || (walked.problem && walked.at === start) || end - start <= MAGIC.length) {
    return [{ kind: state === 'torn' || state === 'reframed' ? 'damaged' : 'garbage', bytes: [start, end], params: {} }]
  }
  const parts: BytePart[] = []
  const add = (kind: BytePart['kind'], until: number, params: BytePart['params'] = {}): void => {
    const bytes: ByteRange = [parts.at(-1)?.bytes[1] ?? start, Math.min(until, end)]
    if (bytes[1] > bytes[0]) parts.push({ kind, bytes, params })
  }
  const checksummed = (file.readUIntLE(start + MAGIC.length, 1) & CHECKSUM_FLAG) !== 0
  add('magic', start + MAGIC.length)
  if (blocks[0]) add('header', blocks[0].start, { checksum: checksummed ? 'checksum' : 'noChecksum' })
  for (const block of blocks) {
    const length = block.end - block.start - BLOCK_HEADER_BYTES
    add('blockHeader', block.start + BLOCK_HEADER_BYTES, {
      type: block.type,
      length,
      last: block.last ? 'last' : 'more',
    })
    add(block.end > end || block.type === 'reserved' || state === 'failed' ? 'damaged' : 'block', block.end, {
      type: block.type,
    })
  }
  if (!walked.problem && checksummed) add('checksum', blocks.at(-1)!.end + CHECKSUM_BYTES)
  add('damaged', end)
  return parts
}

function partsOf(log: IndexedLog, file: Bytes, frame: IndexedFrame): BytePart[] {
  const kept = partsOfHugeFrames.get(log) ?? new Map<number, BytePart[]>()
  const [start] = frame.bytes
  if (kept.has(start)) return kept.get(start)!
  const parts = structureOf(file, frame)
  const patch = frame.state === 'good' ? undefined : log.file.restoredPatch(start)
  if (patch) {
    const text = Buffer.from(patch.bytes).toString('hex')
    parts.push({ kind: 'restored', bytes: [patch.at, patch.at + patch.bytes.length], params: { text } })
  }
  if (parts.length > MANY_PARTS) partsOfHugeFrames.set(log, kept.set(start, parts))
  return parts
}

/** What each stretch of the file from `start` to `end` is for. Where two overlap, the later one says more. */
export function partsBetween(log: IndexedLog, file: Bytes, start: number, end: number): BytePart[] {
  const { frames } = log.file
  const parts: BytePart[] = []
  for (let frame = frames.frameOfByte(start); (frames.at(frame)?.bytes[0] ?? end) < end; frame++) {
    parts.push(...partsOf(log, file, frames.at(frame)!).filter(({ bytes }) => bytes[1] > start && bytes[0] < end))
  }
  return parts
}
