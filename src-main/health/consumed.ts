import { crc32 } from 'node:zlib'
import { slices, type Bytes } from '../log/bytes.ts'

const BLOCK_BYTES = 256 * 1024
const BLOCKS_PER_ROUND = 2

/** Checksums of the bytes that have been read, to notice when a file is rewritten in place. */
export class Consumed {
  length = 0
  readonly #checksums: number[] = []
  #nextToCheck = 0

  extend(bytes: Bytes, end: number): void {
    const firstBlock = Math.floor(this.length / BLOCK_BYTES)
    this.#checksums.length = firstBlock
    for (const block of slices(bytes, firstBlock * BLOCK_BYTES, end, BLOCK_BYTES)) this.#checksums.push(crc32(block))
    this.length = end
  }

  /** Checks both ends and the next few blocks in rotation, so that its cost does not depend on the file's size. */
  seemsIntact(bytes: Bytes): boolean {
    const count = this.#checksums.length
    const rotation = Array.from({ length: BLOCKS_PER_ROUND }, () => this.#nextToCheck++ % count)
    return count === 0 || [...new Set([0, ...rotation, count - 1])].every((block) => this.#matches(bytes, block))
  }

  isIntact(bytes: Bytes): boolean {
    return this.#checksums.every((_, block) => this.#matches(bytes, block))
  }

  #matches(bytes: Bytes, block: number): boolean {
    const start = block * BLOCK_BYTES
    return crc32(bytes.subarray(start, Math.min(start + BLOCK_BYTES, this.length))) === this.#checksums[block]
  }
}
