import type { ByteRange } from '#shared/findings.ts'
import { keepLatest } from '#shared/latest.ts'
import { MIB } from '../log/limits.ts'
import { encodeFrame, type SmallDecoder } from '../log/zstd.ts'
import { ScratchFile } from './scratch.ts'

const PAGE_BYTES = MIB / 4
const CACHED_PAGES = 32
const PAGES_IN_FLIGHT = 4
/** Most logs fit, and can then be looked at even on a full disk. */
const MEMORY_BYTES = 48 * MIB

/** Random access to a long text, kept as separately compressed pages. A huge zstd frame has none of its own. */
export class TextStore {
  size = 0
  readonly #decode: SmallDecoder
  readonly #spill: ScratchFile
  readonly #pages: (Buffer | ByteRange)[] = []
  readonly #encoding: Promise<Buffer>[] = []
  readonly #cache = new Map<number, Buffer>()
  #last = Buffer.allocUnsafe(PAGE_BYTES)
  #memoryLeft = MEMORY_BYTES

  constructor(decode: SmallDecoder, scratchFolder: string) {
    this.#decode = decode
    this.#spill = new ScratchFile(scratchFolder)
  }

  append(text: Buffer): void {
    for (let at = 0; at < text.length;) {
      const copied = text.copy(this.#last, this.size % PAGE_BYTES, at)
      at += copied
      this.size += copied
      if (this.size % PAGE_BYTES > 0) continue
      this.#encoding.push(encodeFrame(this.#last))
      this.#last = Buffer.allocUnsafe(PAGE_BYTES)
    }
  }

  /** Waits until at most `pending` pages are with the compressor. Reading needs none to be. */
  async drain(pending = PAGES_IN_FLIGHT): Promise<void> {
    while (this.#encoding.length > pending) {
      const page = await this.#encoding.shift()!
      if ((this.#memoryLeft -= page.length) >= 0) {
        // The compressor's result is a view of a much larger buffer.
        this.#pages.push(Buffer.from(page))
      } else {
        this.#pages.push([this.#spill.size, this.#spill.size + page.length])
        this.#spill.append(page)
      }
    }
  }

  read(start: number, end: number): Buffer {
    const stop = Math.min(end, this.size)
    const parts: Buffer[] = []
    for (let page = Math.floor(start / PAGE_BYTES); page * PAGE_BYTES < stop; page++) {
      parts.push(this.#page(page).subarray(Math.max(start - page * PAGE_BYTES, 0), stop - page * PAGE_BYTES))
    }
    return parts.length === 1 ? parts[0]! : Buffer.concat(parts)
  }

  close(): void {
    this.#spill.remove()
  }

  #page(number: number): Buffer {
    const stored = this.#pages[number]
    if (!stored) return this.#last
    let text = this.#cache.get(number)
    if (text) return text
    const frame = Array.isArray(stored) ? this.#spill.read(...stored) : stored
    text = Buffer.from(this.#decode(frame, PAGE_BYTES) as Uint8Array)
    keepLatest(this.#cache, number, text, CACHED_PAGES)
    return text
  }
}
