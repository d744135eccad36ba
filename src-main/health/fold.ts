import type { Incompleteness, Vitals } from '#shared/health.ts'
import { asObject, isInteger, isObject, isText, type JsonObject } from '#shared/json.ts'
import { seqOf, storedTime, widthOf } from '../log/events.ts'
import type { Row } from '../log/log.ts'
import { AlertTracker } from './alerts.ts'
import { OccupancyMeter } from './occupancy.ts'

/** How far back a batch that was written twice is recognised, in rows. */
const RECENT_ROWS = 256

/** Folds the rows of any format into a session's vitals. It reads no clock and no file, and its memory is bounded. */
export class VitalsFold {
  readonly #version: number
  readonly #meter = new OccupancyMeter()
  readonly #alerts = new AlertTracker()
  readonly #incomplete = new Set<Incompleteness>()
  readonly #recent: { seq: number; type: unknown; time: number }[] = []
  #rows = 0
  #nextSeq: number | undefined = 0
  #time = 0
  #title: string | undefined

  constructor(version: number) {
    this.#version = version
  }

  push({ value, origin }: Pick<Row, 'value' | 'origin'>): void {
    const seq = isObject(value) ? seqOf(value, this.#version) : undefined
    if (seq === undefined) return this.damage('bad-line')
    const event = value as JsonObject
    const stamp = storedTime(event)
    const time = isInteger(stamp) ? stamp : this.#time
    const expected = this.#nextSeq ?? seq
    if (seq !== expected) {
      if (this.#recent.some((seen) => seen.seq === seq && seen.type === event.type && seen.time === time)) return
      this.damage(seq < expected ? 'out-of-order' : 'gap')
    }
    this.#recent[this.#rows++ % RECENT_ROWS] = { seq, type: event.type, time }
    this.#nextSeq = seq + widthOf(event, this.#version)
    this.#time = time

    const data = asObject(event.data)
    const at = { row: origin, seq, time }
    if (event.type === 'session/title' && isText(data.title)) this.#title = data.title
    this.#meter.push(event.type, data, at)
    this.#alerts.push(event, at)
  }

  damage(cause: Incompleteness): void {
    this.#nextSeq = undefined
    this.#incomplete.add(cause)
    this.#meter.invalidate()
    this.#alerts.interrupt(cause === 'out-of-order' ? cause : 'integrity', this.#time)
  }

  read(now: number): Vitals {
    return {
      title: this.#title,
      ...this.#meter.read(now),
      ...this.#alerts.read(now),
      incomplete: [...this.#incomplete],
    }
  }
}
