import type { Reread } from '#shared/health.ts'
import { FileBytes, findBytes, type Bytes } from '../log/bytes.ts'
import { Column } from '../log/column.ts'
import { FrameIndex } from '../log/frame-index.ts'
import { MAGIC, walkFrame } from '../log/frames.ts'
import type { Row } from '../log/log.ts'
import { RowReader } from '../log/row-reader.ts'
import { scanAhead } from '../log/scan-thread.ts'
import type { StoredFile } from '../log/stored.ts'
import { Consumed } from './consumed.ts'

const LF = 10

/** Where the frame that is still being written starts, or the end of the file. */
function endOfSettled(bytes: Bytes, from: number): number {
  let at = from
  while (at < bytes.length) {
    const frame = walkFrame(bytes, at)
    const next = frame.problem ? findBytes(bytes, MAGIC, at + 1) : frame.end
    if (frame.problem === 'torn' && next === bytes.length) break
    at = next
  }
  return at
}

/** Reads a growing log piece by piece. It holds no descriptor between calls. */
export class Tail {
  /** The last frame ends in the middle of a line, which DSH refuses. */
  endsMidLine = false
  readonly #file: StoredFile
  readonly #reader: RowReader
  readonly #consumed = new Consumed()
  #size = 0

  constructor(file: StoredFile) {
    this.#file = file
    this.#reader = new RowReader(
      file.framed ? { frames: new FrameIndex() } : { rowEnds: new Column() },
      file.head.bodyStart,
    )
  }

  /** How many stretches of the file could not be decoded as they were. */
  get damagedPlaces(): number {
    return this.#reader.survey.damage.length
  }

  /** For a file that has changed: why what was read no longer counts, if it does not. */
  discontinuity(): Reread | undefined {
    return this.#withBytes((bytes) => {
      if (bytes.identity.inode !== this.#file.identity.inode) return 'replaced'
      if (bytes.length < this.#consumed.length) return 'shortened'
      const appended = bytes.length > this.#size
      return (appended ? this.#consumed.seemsIntact(bytes) : this.#consumed.isIntact(bytes)) ? undefined : 'rewritten'
    })
  }

  /** The rows that were completed since the last call. */
  async *appended(): AsyncGenerator<Row[]> {
    const { framed, identity } = this.#file
    const from = this.#consumed.length
    this.#withBytes((bytes) => {
      this.#size = bytes.length
      this.#consumed.extend(bytes, framed ? endOfSettled(bytes, from) : bytes.length)
    })
    for await (const piece of scanAhead({
      identity: { ...identity, size: this.#consumed.length },
      framed,
      memory: new Map(),
      from,
    })) {
      if (framed && piece.text.length > 0) this.endsMidLine = piece.text.at(-1) !== LF
      yield this.#reader.read(piece)
    }
  }

  #withBytes<Result>(work: (bytes: FileBytes) => Result): Result {
    using bytes = new FileBytes(this.#file.path)
    return work(bytes)
  }
}
