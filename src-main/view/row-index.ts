import { asObject, isCount, isText } from '#shared/json.ts'
import { seqOf, widthOf } from '../log/events.ts'
import { Column } from '../log/column.ts'
import type { Row } from '../log/log.ts'
import { gistOf, sliceText, type Gist } from './gist.ts'
import { answeredCallId, ANY_FORMAT, textOf } from './message.ts'

/** A larger row is too slow to parse again for every page of a list. */
const LARGE_ROW_BYTES = 128 * 1024
const LONGEST_TYPE = 120
/** Real logs have some sixty types; further ones are counted together. */
const MAX_TYPES = 500

export interface Position {
  turn: number
  step: number
  tail?: Row['tail']
}

/** What is kept of every row: four numbers, and the few places where something changes or links up. */
export class RowIndex {
  readonly starts = new Column()
  readonly lengths = new Column()
  readonly seqs = new Column()
  readonly types: { type: string; count: number }[] = []
  readonly turnStarts = new Column()
  readonly unreadable = new Column()
  /** Calls to their results, and results to their calls. */
  readonly partners = new Map<number, number>()
  readonly largeRows = new Map<number, Gist>()
  events = 0
  readonly #typeIds = new Column()
  readonly #idOfType = new Map<string, number>()
  readonly #calls = new Map<string, number>()
  readonly #positionRows = new Column()
  readonly #positions: Position[] = []
  #turn = 0
  #step = 0

  get count(): number {
    return this.lengths.length
  }

  add({ value, raw, tail }: Row): void {
    const row = this.count
    const event = asObject(value)
    const data = asObject(event.data)
    const type = isText(event.type) ? event.type : ''
    this.lengths.push(raw!.length)
    this.seqs.push(seqOf(event, ANY_FORMAT) ?? NaN)
    this.#typeIds.push(this.#countType(type))
    if (type) this.events += widthOf(event, ANY_FORMAT)
    else this.unreadable.push(row)
    if (raw!.length > LARGE_ROW_BYTES) this.largeRows.set(row, gistOf(value, raw!))

    if (type === 'turn/start') {
      this.turnStarts.push(row)
      this.#turn = isCount(data.turn) ? data.turn : 0
      this.#step = 0
    } else if (type === 'step/start') {
      this.#step = isCount(data.step) ? data.step : 0
    } else if (type === 'tool/call') {
      this.#calls.set(textOf(data.callId), row)
    } else if (type === 'tool/result') {
      this.#link(row, this.#calls.get(answeredCallId(event)))
    }
    this.#notePosition(row, tail)
    if (type === 'step/end' || type === 'turn/end') this.#step = 0
    if (type === 'turn/end') this.#turn = 0
  }

  typeOf(row: number): string {
    return this.types[this.#typeIds.get(row)]?.type ?? ''
  }

  positionOf(row: number): Position {
    return this.#positions[this.#positionRows.firstAbove(row) - 1] ?? { turn: 0, step: 0 }
  }

  #countType(type: string): number {
    let id = this.#idOfType.get(type)
    if (id === undefined) {
      if (this.types.length >= MAX_TYPES && type !== '…' && type !== '') return this.#countType('…')
      id = this.types.push({ type: sliceText(type, 0, LONGEST_TYPE), count: 0 }) - 1
      this.#idOfType.set(type, id)
    }
    this.types[id]!.count++
    return id
  }

  #link(result: number, call: number | undefined): void {
    if (call === undefined) return
    this.partners.set(result, call)
    if (!this.partners.has(call)) this.partners.set(call, result)
  }

  #notePosition(row: number, tail: Row['tail']): void {
    const last = this.#positions.at(-1)
    if (last?.turn === this.#turn && last.step === this.#step && last.tail === tail) return
    this.#positionRows.push(row)
    this.#positions.push({ turn: this.#turn, step: this.#step, tail })
  }
}
