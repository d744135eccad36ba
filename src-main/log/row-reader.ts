import { asObject, isObject } from '#shared/json.ts'
import type { Column } from './column.ts'
import { damageCode, type Damage, type Survey } from './damage.ts'
import { ANY_FORMAT, seqOf, widthOf } from './events.ts'
import type { FrameIndex } from './frame-index.ts'
import { parseLine } from './json-text.ts'
import { enforceLimit } from './limits.ts'
import type { Outline, Row } from './log.ts'
import { OutlinedRow, Outlines } from './outline.ts'
import { FRAME_STATES, isWhole, type FrameState, type Piece } from './pieces.ts'

const LF = 10

/** Where a reading records positions: frames for a compressed log, the end of each row for a plain one. */
type Positions = { frames: FrameIndex; rowEnds?: undefined } | { frames?: undefined; rowEnds: Column }

/** For a view of the decoded bytes. */
export interface TextObserver {
  /** All that the file decodes to, in order, header included. */
  onText(text: Buffer): void
  /** Where each row starts in that text. */
  onRow(textStart: number): void
}

/** Cuts one reading's text into rows, and notes how they lie among frames and damage. */
export class RowReader {
  readonly survey: Survey = { rows: 0, damage: [] }
  readonly #positions: Positions
  readonly #bodyStart: number
  readonly #observer: TextObserver | undefined
  #batch: Row[] = []
  #tail: Row['tail']
  #frame = 0
  #frameStart = 0
  /** How much text came before the piece in hand. */
  #textStart = 0
  /** The start of a line whose LF is still to come. */
  #unfinished: Buffer[] = []
  #unfinishedBytes = 0
  #unfinishedFrame = 0
  #unfinishedStart = 0
  #outlines = new Outlines()
  #lastEvent: Row | undefined
  #nextSeq = 0
  /** Lost bytes that no event has followed yet. */
  #breaks: Damage[] = []
  #strayLines = 0

  constructor(positions: Positions, bodyStart: number, observer?: TextObserver) {
    this.#observer = observer
    this.#positions = positions
    this.#bodyStart = bodyStart
  }

  read({ text, marks, outlines, tail, stop }: Piece): Row[] {
    const bytes = Buffer.from(text.buffer, text.byteOffset, text.length)
    this.#observer?.onText(bytes)
    if (stop && !this.survey.stop && !stop.refusal) this.#noteTornRecord()
    this.survey.stop = stop
    this.#tail = tail
    this.#outlines = new Outlines(outlines)
    let at = 0
    for (let mark = 0; mark < marks.length; mark += 3) {
      this.#readLines(bytes, at, (at = marks[mark + 1]!))
      this.#endFrame(marks[mark]!, marks[mark + 2]!, this.#textStart + at)
    }
    this.#readLines(bytes, at, bytes.length)
    this.#textStart += bytes.length
    return this.#takeBatch()
  }

  finish(): Row[] {
    if (this.#unfinishedBytes === 0) return []
    if (this.#positions.frames) {
      if (!this.survey.stop || this.survey.stop.refusal) this.#noteTornRecord()
      this.#addCutLine(this.survey.tornRecord && 'frame-torn-record')
    } else {
      const parses = this.#unfinishedParses()
      this.survey.unterminated = { bytes: [this.#unfinishedStart, this.#textStart], parses }
      this.#tail = 'hidden'
      if (parses) this.#addUnfinished()
    }
    return this.#takeBatch()
  }

  /** The taker may change the rows, so what is needed of the last one is read now. */
  #takeBatch(): Row[] {
    this.#settleNextSeq()
    const batch = this.#batch
    this.#batch = []
    return batch
  }

  #settleNextSeq(): void {
    const event = this.#lastEvent?.value
    if (isObject(event)) this.#nextSeq = (seqOf(event, ANY_FORMAT) ?? this.#nextSeq) + widthOf(event, ANY_FORMAT)
    this.#lastEvent = undefined
  }

  #readLines(bytes: Buffer, from: number, end: number): void {
    let start = Math.max(from, this.#bodyStart - this.#textStart)
    while (start < end) {
      const lineFeed = bytes.indexOf(LF, start)
      if (lineFeed < 0 || lineFeed >= end) return this.#hold(bytes.subarray(start, end), start)
      const line = bytes.subarray(start, lineFeed)
      if (this.#unfinishedBytes === 0) {
        this.#addRow(line, this.#frame, this.#textStart + start, this.#outlines.take(start, lineFeed))
      } else {
        this.#hold(line, start)
        this.#addUnfinished()
      }
      start = lineFeed + 1
    }
  }

  #hold(part: Buffer, start: number): void {
    if (this.#unfinishedBytes === 0) {
      this.#unfinishedFrame = this.#frame
      this.#unfinishedStart = this.#textStart + start
    }
    this.#unfinished.push(part)
    enforceLimit('row-bytes', (this.#unfinishedBytes += part.length))
  }

  #unfinishedParses(): boolean {
    return isObject(parseLine(Buffer.concat(this.#unfinished).toString()))
  }

  #dropUnfinished(): void {
    this.#unfinished = []
    this.#unfinishedBytes = 0
  }

  #addUnfinished(): void {
    const line = Buffer.concat(this.#unfinished)
    this.#dropUnfinished()
    this.#addRow(line, this.#unfinishedFrame, this.#unfinishedStart)
  }

  /** A line that the container cut off is part of the container's finding. */
  #addCutLine(finding: string | undefined): void {
    this.#addUnfinished()
    const row = this.#batch.at(-1)!
    if (row.value === undefined) row.gap = finding
  }

  #addRow(raw: Buffer, frame: number, textStart: number, outline?: Outline): void {
    const origin = this.survey.rows++
    const row: Row = outline
      ? new OutlinedRow(outline, raw, origin, frame, this.#tail)
      : { value: parseLine(raw.toString()), raw, origin, frame, tail: this.#tail, gap: undefined }
    enforceLimit('rows', this.survey.rows)
    const { rowEnds } = this.#positions
    if (rowEnds?.length === origin) rowEnds.push(textStart + raw.length + 1)
    this.#observer?.onRow(textStart)
    this.#batch.push(row)
    if (!outline && typeof asObject(row.value).type !== 'string')
      return enforceLimit('damaged-places', ++this.#strayLines)
    if (this.#breaks.length > 0) this.#closeBreaks(row, seqOf(asObject(row.value), ANY_FORMAT))
    this.#lastEvent = row
  }

  #closeBreaks(row: Row, seq: number | undefined): void {
    this.#settleNextSeq()
    const seamless = seq !== undefined && seq <= this.#nextSeq
    for (const damage of this.#breaks) damage.seamless = seamless
    if (!seamless && this.#breaks[0]!.frame > 0) row.gap = damageCode(this.#breaks[0]!, this.survey.stop)
    this.#breaks = []
  }

  #noteTornRecord(): void {
    if (this.#unfinishedBytes === 0) return
    this.survey.tornRecord = { frame: this.#unfinishedFrame, row: this.survey.rows, parses: this.#unfinishedParses() }
  }

  #endFrame(end: number, stateNumber: number, textEnd: number): void {
    const state = FRAME_STATES[stateNumber]!
    if (state !== 'good') this.#noteDamage(end, state)
    const frames = this.#positions.frames!
    const midLine = this.#unfinishedBytes > 0
    // Several readings may run at once; whichever is ahead extends the index.
    if (frames.count === this.#frame) frames.add(end, stateNumber, textEnd, this.survey.rows + Number(midLine), midLine)
    this.#frame++
    this.#frameStart = end
  }

  #noteDamage(end: number, state: FrameState): void {
    const start = this.#frameStart
    const lost = state === 'torn' || state === 'failed' || state === 'garbage'
    // Text must not join across lost bytes. As in DSH, a torn frame's own last line is dropped.
    if (state === 'torn' && this.#unfinishedFrame === this.#frame) this.#dropUnfinished()
    const lostBytes = lost ? end - start : 0
    const damage: Damage = { frame: this.#frame, bytes: [start, end], state, lastState: state, lostBytes }
    if (state === 'failed' && this.#batch.at(-1)?.frame === this.#frame) damage.unverified = true
    if (lost && this.#unfinishedBytes > 0) this.#addCutLine(damageCode(damage, this.survey.stop))

    const previous = this.#breaks.at(-1)
    if (previous?.bytes[1] === start && !isWhole(state)) {
      previous.bytes[1] = end
      previous.lastState = state
      previous.lostBytes += lostBytes
      return
    }
    this.survey.damage.push(damage)
    if (isWhole(state)) damage.seamless = true
    else this.#breaks.push(damage)
  }
}
