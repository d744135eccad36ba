import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'
import { WorkbenchError } from '#shared/failures/index.ts'

/** Random access to stored bytes. A `Buffer` is one. */
export interface Bytes {
  readonly length: number
  readUIntLE(offset: number, byteLength: number): number
  subarray(start: number, end: number): Buffer
}

/** Tells a file from one that has replaced it, and fixes how much of it is read while DSH appends. */
export interface FileIdentity {
  path: string
  size: number
  inode: bigint
}

const WINDOW_BYTES = 256 * 1024

function reading<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw new WorkbenchError('unreadable', { path, cause: (error as NodeJS.ErrnoException).code ?? String(error) })
  }
}

/** A file read through one moving window. What `subarray` returns stays valid after the window moves. */
export class FileBytes implements Bytes {
  readonly identity: FileIdentity
  readonly length: number
  readonly #descriptor: number
  #window = Buffer.alloc(0)
  #windowStart = 0

  constructor(path: string, known?: FileIdentity) {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    this.#descriptor = reading(path, () => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK))
    const stats = fstatSync(this.#descriptor, { bigint: true })
    this.identity = known ?? { path, size: Number(stats.size), inode: stats.ino }
    this.length = this.identity.size
    if (stats.isFile() && stats.ino === this.identity.inode && stats.size >= this.length) return
    this[Symbol.dispose]()
    throw known
      ? new WorkbenchError('changed-while-reading', { path })
      : new WorkbenchError('unreadable', { path, cause: stats.isDirectory() ? 'EISDIR' : 'EFTYPE' })
  }

  readUIntLE(offset: number, byteLength: number): number {
    this.#cover(offset, offset + byteLength)
    return this.#window.readUIntLE(offset - this.#windowStart, byteLength)
  }

  subarray(start: number, end: number): Buffer {
    const stop = Math.min(end, this.length)
    this.#cover(start, stop)
    return this.#window.subarray(start - this.#windowStart, stop - this.#windowStart)
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor)
  }

  #cover(start: number, end: number): void {
    if (start >= this.#windowStart && end <= this.#windowStart + this.#window.length) return
    const { path } = this.identity
    // Listing needs only the first frame, so the first read is short.
    const wanted = Math.max(end - start, this.#window.length ? WINDOW_BYTES : 4096)
    const window = Buffer.allocUnsafe(Math.min(wanted, this.length - start))
    for (let filled = 0; filled < window.length;) {
      const count = reading(path, () =>
        readSync(this.#descriptor, window, filled, window.length - filled, start + filled),
      )
      if (count === 0) throw new WorkbenchError('changed-while-reading', { path })
      filled += count
    }
    this.#window = window
    this.#windowStart = start
  }
}

const STEP_BYTES = 64 * 1024

export function* slices(bytes: Bytes, start: number, end: number, size = WINDOW_BYTES): Generator<Buffer> {
  for (let at = start; at < end; at += size) yield bytes.subarray(at, Math.min(at + size, end))
}

/** The offset of the next `pattern` from `start`, or `end`. */
export function findBytes(bytes: Bytes, pattern: Buffer, start: number, end = bytes.length): number {
  for (let at = start; at < end; at += STEP_BYTES) {
    const found = bytes.subarray(at, Math.min(at + STEP_BYTES + pattern.length - 1, end)).indexOf(pattern)
    if (found >= 0) return at + found
  }
  return end
}

/** Where the run of zeros that begins at `start` ends. */
export function endOfZeros(bytes: Bytes, start: number): number {
  let at = start
  for (const slice of slices(bytes, start, bytes.length, STEP_BYTES)) {
    for (let index = 0; index < slice.length; index++) if (slice[index] !== 0) return at + index
    at += slice.length
  }
  return at
}

/** Where the run of zeros that ends at `end` begins, looking no further back than `floor`. */
export function startOfZeros(bytes: Bytes, floor: number, end: number): number {
  for (let at = end; at > floor; at -= STEP_BYTES) {
    const start = Math.max(floor, at - STEP_BYTES)
    const last = bytes.subarray(start, at).findLastIndex((byte) => byte !== 0)
    if (last >= 0) return start + last + 1
  }
  return floor
}
