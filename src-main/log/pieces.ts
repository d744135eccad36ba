import type { Patch } from './correction.ts'
import { enforceLimit } from './limits.ts'

/**
 * What a stretch of a compressed file holds.
 * - `wide`: intact, but asks for more memory than DSH's decoder grants.
 * - `corrected`, `reframed`: restored against its checksum; the damage lay in the content, or in the structure.
 * - `torn`: ends early; its whole blocks are read.
 * - `failed`: well-formed, but fails to decode or verify. It is read if it is still all rows; of a large one, the
 *   text before the failure is.
 */
export const FRAME_STATES = [
  'good',
  'wide',
  'corrected',
  'reframed',
  'torn',
  'failed',
  'garbage',
  'zeros',
  'skippable',
] as const
export type FrameState = (typeof FRAME_STATES)[number]

/** Whether all of the frame's text was read. */
export const isWhole = (state: FrameState): boolean =>
  state === 'good' || state === 'wide' || state === 'corrected' || state === 'reframed'

/** The first frame that DSH cannot take. */
export interface Stop {
  at: number
  /** Absent when DSH takes it for a torn tail and opens what lies before. */
  refusal?: string
}

/** Costly results, by frame offset, that later readings of the same bytes reuse. */
export type Memory = Map<
  number,
  {
    verified?: boolean
    torn?: boolean
    decodesTo?: number
    unverified?: boolean
    search?: { patch?: Patch; work: number }
  }
>

/** A run of decoded text, as plain data that crosses threads. */
export interface Piece {
  text: Uint8Array<ArrayBuffer>
  /** Three numbers for each frame that ends here: its end in the file, its end in `text`, and its state. */
  marks: Float64Array<ArrayBuffer>
  /** From `outlineRows`. */
  outlines?: Int32Array<ArrayBuffer>
  tail?: 'torn' | 'hidden'
  stop?: Stop
  learned: Memory
}

/** Small enough that a piece's parsed rows die young. */
export const PIECE_BYTES = 256 * 1024
const PIECE_MARKS = 3 * 4096

export class PieceBuilder {
  tail: Piece['tail']
  stop: Stop | undefined
  learned: Memory = new Map()
  #text = Buffer.allocUnsafeSlow(0)
  #length = 0
  #total = 0
  #marks: number[] = []

  get full(): boolean {
    return this.#length >= PIECE_BYTES || this.#marks.length >= PIECE_MARKS
  }

  append(text: Uint8Array): void {
    enforceLimit('decoded-bytes', (this.#total += text.length))
    const needed = this.#length + text.length
    if (needed > this.#text.length) {
      const grown = Buffer.allocUnsafeSlow(this.#total === text.length ? needed : Math.max(needed, 1.125 * PIECE_BYTES))
      this.#text.copy(grown, 0, 0, this.#length)
      this.#text = grown
    }
    this.#text.set(text, this.#length)
    this.#length = needed
  }

  endFrame(end: number, state: FrameState): void {
    this.#marks.push(end, this.#length, FRAME_STATES.indexOf(state))
  }

  take(): Piece {
    const { tail, stop, learned } = this
    const text = new Uint8Array(this.#text.buffer, 0, this.#length)
    const piece = { text, marks: Float64Array.from(this.#marks), tail, stop, learned }
    this.#text = Buffer.allocUnsafeSlow(0)
    this.#length = 0
    this.#marks = []
    this.learned = new Map()
    return piece
  }
}
