import { asObject, isCount, isText } from '#shared/json.ts'
import { sliceText } from '#shared/text.ts'
import { ANY_FORMAT, seqOf, widthOf } from '../log/events.ts'
import { Column } from '../log/column.ts'
import type { Row } from '../log/log.ts'
import { gistOf, type Gist } from './gist.ts'
import { answeredCallId, textOf } from './message.ts'
import { Recent } from './recent.ts'
import { SortedMap } from './sorted-map.ts'

/** A larger row is too slow to parse again for every page of a list. */
const LARGE_ROW_BYTES = 128 * 1024
const LONGEST_TYPE = 120
/** Real logs have some sixty types; further ones are counted together. */
const MAX_TYPES = 500
const TYPE_IDS = 512
const TAILS = [undefined, 'torn', 'hidden'] as const

export interface Position {
  turn: number
  step: number
  tail?: Row['tail']
}

/** What is kept of every row: three numbers, and the few places where something changes or links up. */
export class RowIndex {
  readonly starts = new Column()
  readonly seqs = new Column()
  readonly types: { type: string; count: number }[] = []
  readonly turnStarts = new Column()
  readonly unreadable = new Column()
  /** Calls to their results, and results to their calls. */
  readonly partners = new SortedMap()
  readonly largeRows = new Map<number, Gist>()
  events = 0
  /** A row's length times `TYPE_IDS`, plus the id of its type. */
  readonly #shapes = new Column()
  readonly #idOfType = new Map<string, number>()
  readonly #calls = new Recent<number>()
  readonly #turns = new SortedMap()
  readonly #steps = new SortedMap()
  readonly #tails = new SortedMap()
  #turn = 0
  #step = 0

  get count(): number {
    return this.#shapes.length
  }

  add({ value, raw, tail }: Row): void {
    const row = this.count
    const event = asObject(value)
    const data = asObject(event.data)
    const type = isText(event.type) ? event.type : ''
    this.seqs.push(seqOf(event, ANY_FORMAT) ?? NaN)
    this.#shapes.push(raw!.length * TYPE_IDS + this.#countType(type))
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
      this.partners.set(row, NaN)
    } else if (type === 'tool/result') {
      this.#link(row, this.#calls.get(answeredCallId(event)))
    }
    this.#turns.note(row, this.#turn)
    this.#steps.note(row, this.#step)
    this.#tails.note(row, TAILS.indexOf(tail))
    if (type === 'step/end' || type === 'turn/end') this.#step = 0
    if (type === 'turn/end') this.#turn = 0
  }

  lengthOf(row: number): number {
    return Math.floor(this.#shapes.get(row) / TYPE_IDS)
  }

  typeOf(row: number): string {
    return this.types[this.#shapes.get(row) % TYPE_IDS]?.type ?? ''
  }

  positionOf(row: number): Position {
    return {
      turn: this.#turns.inForceAt(row),
      step: this.#steps.inForceAt(row),
      tail: TAILS[this.#tails.inForceAt(row)],
    }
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
    if (this.partners.get(call) === undefined) this.partners.set(call, result)
  }
}
