import { MIB } from './limits.ts'
import { encodeFrame } from './zstd.ts'

/** Large enough to compress well and fast, small enough that later damage to one frame costs little. */
const FRAME_TEXT_BYTES = MIB / 4
const WRITE_BYTES = MIB
/** Text that may be with the compressor while the next rows are prepared. */
const MAX_QUEUED_BYTES = 2 * MIB
const LF = 10

/** Gathers lines into frames and frames into large writes, in order. */
export class Output {
  readonly #write: (chunk: Buffer) => Promise<void>
  readonly #compressed: boolean
  #text = Buffer.alloc(0)
  #textBytes = 0
  #queue: { frame: Buffer | Promise<Buffer>; size: number }[] = []
  #queuedBytes = 0

  constructor(write: (chunk: Buffer) => Promise<void>, compressed: boolean) {
    this.#write = write
    this.#compressed = compressed
  }

  addLine(line: Buffer | string): void {
    const length = Buffer.byteLength(line)
    if (this.#textBytes + length >= Math.min(this.#text.length, FRAME_TEXT_BYTES)) this.endFrame()
    if (length >= this.#text.length) this.#text = Buffer.allocUnsafe(Math.max(length + 1, FRAME_TEXT_BYTES))
    if (typeof line === 'string') this.#text.write(line, this.#textBytes)
    else this.#text.set(line, this.#textBytes)
    this.#textBytes += length
    this.#text[this.#textBytes++] = LF
  }

  addFrame(frame: Buffer): void {
    this.endFrame()
    this.#enqueue(frame, frame.length)
  }

  endFrame(): void {
    if (this.#textBytes === 0) return
    const text = this.#text.subarray(0, this.#textBytes)
    this.#text = this.#text.subarray(this.#textBytes)
    this.#textBytes = 0
    this.#enqueue(this.#compressed ? encodeFrame(text) : text, text.length)
  }

  /** Writes until little is queued. */
  async drain(): Promise<void> {
    while (this.#queuedBytes > MAX_QUEUED_BYTES) await this.#writeSome()
  }

  async finish(): Promise<void> {
    this.endFrame()
    while (this.#queue.length > 0) await this.#writeSome()
  }

  #enqueue(frame: Buffer | Promise<Buffer>, size: number): void {
    this.#queue.push({ frame, size })
    this.#queuedBytes += size
  }

  async #writeSome(): Promise<void> {
    const frames: Buffer[] = []
    let taken = 0
    for (const { frame, size } of this.#queue) {
      frames.push(frame instanceof Promise ? await frame : frame)
      if ((taken += size) >= WRITE_BYTES) break
    }
    this.#queue = this.#queue.slice(frames.length)
    this.#queuedBytes -= taken
    await this.#write(Buffer.concat(frames))
  }
}
