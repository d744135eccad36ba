import type { Bytes } from './bytes.ts'

export const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const MAGIC_NUMBER = MAGIC.readUInt32LE()
export const BLOCK_HEADER_BYTES = 3
export const CHECKSUM_BYTES = 4

const BLOCK_TYPES = ['raw', 'rle', 'compressed', 'reserved'] as const

export interface Block {
  /** The offset of its header. */
  start: number
  end: number
  type: (typeof BLOCK_TYPES)[number]
  last: boolean
}

export interface WholeFrame {
  problem?: undefined
  end: number
  /** Whether its last four bytes are a checksum. */
  checksummed: boolean
  /** The memory it asks a decoder for. */
  window: number
}

export interface BrokenFrame {
  /** `torn`: the bytes ran out. The others are DSH's words. */
  problem: 'torn' | 'invalid frame magic' | 'reserved frame-header bit' | 'reserved block type'
  at: number
}

const DICTIONARY_ID_BYTES = [0, 1, 2, 4]
const CONTENT_SIZE_BYTES = [1, 2, 4, 8]

function declaredWindow(bytes: Bytes, start: number, headerEnd: number, sizeBytes: number): number {
  if (bytes.readUIntLE(start + 4, 1) & 0x20) {
    return bytes.readUIntLE(headerEnd - sizeBytes, Math.min(sizeBytes, 6)) + (sizeBytes === 2 ? 256 : 0)
  }
  const descriptor = bytes.readUIntLE(start + 5, 1)
  return 2 ** (7 + (descriptor >> 3)) * (8 + (descriptor & 7))
}

/** Follows the structure of the frame at `start` exactly as DSH's scanner does, without decoding it. */
export function walkFrame(bytes: Bytes, start: number, onBlock?: (block: Block) => void): WholeFrame | BrokenFrame {
  const { length } = bytes
  if (start + 4 > length) return { problem: 'torn', at: length }
  if (bytes.readUIntLE(start, 4) !== MAGIC_NUMBER) return { problem: 'invalid frame magic', at: start }
  if (start + 5 > length) return { problem: 'torn', at: length }
  const flags = bytes.readUIntLE(start + 4, 1)
  if (flags & 0x18) return { problem: 'reserved frame-header bit', at: start + 4 }
  const singleSegment = (flags & 0x20) !== 0
  const sizeBytes = singleSegment || flags >> 6 ? CONTENT_SIZE_BYTES[flags >> 6]! : 0
  let at = start + (singleSegment ? 5 : 6) + DICTIONARY_ID_BYTES[flags & 3]! + sizeBytes
  if (at > length) return { problem: 'torn', at: length }
  const window = declaredWindow(bytes, start, at, sizeBytes)

  for (let last = false; !last;) {
    if (at + BLOCK_HEADER_BYTES > length) return { problem: 'torn', at: length }
    const header = bytes.readUIntLE(at, BLOCK_HEADER_BYTES)
    const type = BLOCK_TYPES[(header >> 1) & 3]!
    const end = at + BLOCK_HEADER_BYTES + (type === 'rle' ? 1 : header >> 3)
    last = (header & 1) === 1
    onBlock?.({ start: at, end, type, last })
    if (type === 'reserved') return { problem: 'reserved block type', at }
    at = end
  }
  const checksummed = (flags & 4) !== 0
  const end = at + (checksummed ? CHECKSUM_BYTES : 0)
  return end > length ? { problem: 'torn', at: length } : { end, checksummed, window }
}

/** Where the skippable frame at `start` ends. zstd allows such frames; DSH does not. */
export function endOfSkippable(bytes: Bytes, start: number): number | undefined {
  if (start + 8 > bytes.length || bytes.readUIntLE(start, 4) >>> 4 !== 0x184d2a5) return undefined
  const end = start + 8 + bytes.readUIntLE(start + 4, 4)
  return end <= bytes.length ? end : undefined
}

export const CORRUPT_CONTAINER = 'corrupt Zstandard session log: '

/** What DSH says of a file whose first bad frame is at `start`; undefined when it takes that for a torn tail. */
export function containerRefusal(bytes: Bytes, start: number): string | undefined {
  // DSH walks the whole file before it decodes anything, so a later break in the structure is named first.
  let at = start
  let frame = walkFrame(bytes, at)
  for (; !frame.problem; frame = walkFrame(bytes, at)) at = frame.end
  if (frame.problem !== 'torn') return `${CORRUPT_CONTAINER}${frame.problem} at byte ${frame.at}`
  if (at > start) return `${CORRUPT_CONTAINER}frame at byte ${start} failed validation`
  return start === 0 ? 'empty or header-less Zstandard session log' : undefined
}
