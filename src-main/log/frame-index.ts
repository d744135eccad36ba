import type { ByteRange } from '#shared/findings.ts'
import { Column } from './column.ts'
import { enforceLimit } from './limits.ts'
import { FRAME_STATES, type FrameState } from './pieces.ts'

/** A frame, or a stretch of damage between frames. Together they cover the file. */
export interface IndexedFrame {
  bytes: ByteRange
  state: FrameState
  /** Where its text lies in all that the file decodes to. */
  text: ByteRange
  /** The rows that start in it; the end is exclusive. */
  rows: [first: number, end: number]
  /** It starts and ends between lines. */
  wholeLines: boolean
}

/** Grows during the first reading. Empty for a plain log. */
export class FrameIndex {
  readonly #ends = new Column()
  readonly #textEnds = new Column()
  readonly #rowEnds = new Column()
  /** The state's number, doubled, plus one when the frame ends inside a line. */
  readonly #flags = new Column()

  get count(): number {
    return this.#ends.length
  }

  at(frame: number): IndexedFrame | undefined {
    if (!(frame >= 0 && frame < this.count)) return undefined
    const span = (column: Column): ByteRange => [column.get(frame - 1) || 0, column.get(frame)]
    const flags = this.#flags.get(frame)
    return {
      bytes: span(this.#ends),
      state: FRAME_STATES[flags >> 1]!,
      text: span(this.#textEnds),
      rows: span(this.#rowEnds),
      wholeLines: ((flags | this.#flags.get(frame - 1)) & 1) === 0,
    }
  }

  frameOfByte(offset: number): number {
    return this.#ends.firstAbove(offset)
  }

  frameOfRow(origin: number): number {
    return this.#rowEnds.firstAbove(origin)
  }

  add(end: number, state: number, textEnd: number, rowEnd: number, midLine: boolean): void {
    enforceLimit('frames', this.count + 1)
    this.#ends.push(end)
    this.#textEnds.push(textEnd)
    this.#rowEnds.push(rowEnd)
    this.#flags.push(state * 2 + Number(midLine))
  }
}
