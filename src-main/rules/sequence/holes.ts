import { toNumber, type JsonObject } from '#shared/json.ts'
import { Column } from '../../log/column.ts'
import { storedTime } from '../../log/events.ts'
import type { Log } from '../../log/log.ts'
import type { Mend, Reporter } from '../rule.ts'
import type { Entries } from './entries.ts'
import { gapFault } from './faults.ts'
import { lastingKey, recoverFromOlder, type Anchor, type Hole } from './older.ts'

export function holesIn(entries: Entries, order: number[]): Hole[] {
  const holes: Hole[] = []
  let expected = 0
  order.forEach((entry, position) => {
    const seq = entries.seq.get(entry)
    if (seq > expected) holes.push({ position, from: expected, to: seq, recovered: [] })
    expected = entries.end(entry)
  })
  return holes
}

/** What matches this log's rows with an older generation's. */
export class Landmarks {
  readonly #version: number
  readonly #keys = new Map<number, string>()
  readonly #times = new Column()

  constructor(version: number) {
    this.#version = version
  }

  note(event: JsonObject, entry: number): void {
    const key = lastingKey(event, this.#version)
    if (key !== undefined) this.#keys.set(entry, key)
    this.#times.push(toNumber(storedTime(event)))
  }

  /** Uses the newest generation that has anything for the holes. */
  async recover(holes: Hole[], entries: Entries, order: number[], older: Log[]): Promise<void> {
    const anchors = new Map<string, Anchor>()
    order.forEach((entry, position) => {
      const key = this.#keys.get(entry)
      if (key !== undefined && !anchors.has(key)) anchors.set(key, { position, seq: entries.seq.get(entry) })
    })
    const timeAt = (position: number): number => this.#times.get(order[position]!)
    for (const log of older) {
      if (holes.length === 0) return
      await recoverFromOlder(holes, anchors, this.#version, log, timeAt)
      if (holes.some(({ recovered }) => recovered.length > 0)) return
    }
  }
}

/** The finding that took away the rows before this entry, looking back over rows that are removed. */
function causeBefore(entries: Entries, entry: number, previous: number): string | undefined {
  for (let at = entry; at > Math.max(previous, entry - 1024); at--) {
    const cause = entries.gaps.get(at)
    if (cause) return cause
  }
  return undefined
}

export function reportHole(hole: Hole, entries: Entries, order: number[], reporter: Reporter): Mend {
  const { position, from, to, recovered } = hole
  const entry = order[position]!
  const follows = causeBefore(entries, entry, order[position - 1] ?? -1)
  const fault = gapFault(entries, entry, position === 0 && !follows ? 'lost-prefix' : 'seq-hole')
  const params = { events: to - from, from, to: to - 1, recovered: recovered.length }
  return reporter.report({ ...fault, risk: 'medium', params, follows }, entries.ref(entry))
}
