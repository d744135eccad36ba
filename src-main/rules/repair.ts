import { MAX_PLACES, type Finding } from '#shared/findings.ts'
import type { Json, JsonObject, JsonPath } from '#shared/json.ts'
import { END, type Edit } from '../log/edits.ts'
import { INVENTED } from '../log/log.ts'
import type { Ledger } from './ledger.ts'
import type { Difference, Event, Mend, RowRef } from './rule.ts'

const MAX_DROPPED_TEXT = 2000

/** The checker's side of a repair: it lets edits take effect on the rows in flight. */
export interface Stage {
  /** The event under inspection; none once the log has ended. */
  readonly current: Event | undefined
  /** Changes the row if it is in flight, and returns the value that was there. */
  patch(row: RowRef, path: JsonPath, value: Json | undefined, by: Mend): Json | undefined
  /** The modern shape that the row was read as, the first time it is asked for. */
  takeUpgrade(row: RowRef): JsonObject | undefined
  drop(row: RowRef): void
  /** Checks a row that arrives before the current one. */
  admit(row: RowRef, value: JsonObject, by: Mend): void
}

interface Terms {
  ledger: Ledger
  finding: Finding
  id: string
  declares: Difference | undefined
  choice: string | undefined
  active: boolean
  recorded: boolean
  row: RowRef | undefined
  stage: Stage | undefined
}

type Unattributed<E> = E extends Edit ? Omit<E, 'finding'> : never

/** Turns what a rule says into edits. */
export class Repair implements Mend {
  readonly #terms: Terms

  constructor(terms: Terms) {
    this.#terms = terms
  }

  get findingId(): string {
    return this.#terms.id
  }

  get choice(): string | undefined {
    return this.#terms.choice
  }

  get active(): boolean {
    return this.#terms.active
  }

  on(row: RowRef | undefined): Repair {
    return new Repair({ ...this.#terms, row })
  }

  set(path: JsonPath, value: Json, row = this.#terms.row!): Mend {
    this.#patch(row, path, value)
    return this
  }

  unset(path: JsonPath, row = this.#terms.row!): Mend {
    const old = this.#patch(row, path, undefined)
    if (old === undefined) return this
    const dropped = (this.#terms.finding.dropped ??= [])
    const value = JSON.stringify(old).slice(0, MAX_DROPPED_TEXT)
    if (dropped.length < MAX_PLACES) dropped.push({ row: row.origin, path, value })
    return this
  }

  remove(row = this.#terms.row!): Mend {
    if (!this.active) return this
    this.#terms.stage?.drop(row)
    if (!this.#record({ kind: 'remove', index: row.index }) || row.origin === INVENTED) return this
    this.#terms.ledger.removedFor.set(row.origin, this.findingId)
    this.#declare(row, this.#terms.declares)
    return this
  }

  insert(event: JsonObject, before?: RowRef): number {
    const { ledger, stage } = this.#terms
    const index = ledger.nextArrival()
    if (!this.active) return index
    this.#record({ kind: 'insert', index, before: this.#anchor(before), value: structuredClone(event) })
    if (before === undefined || before === stage?.current?.ref) {
      stage?.admit({ index, origin: INVENTED, frame: stage.current?.ref.frame ?? 0, seq: index }, event, this)
    }
    return index
  }

  pull(event: Event): Mend {
    if (!this.active) return this
    const { stage } = this.#terms
    stage?.drop(event.ref)
    stage?.admit({ ...event.ref, index: this.#move(event.ref, event.value, this.#anchor()) }, event.value, this)
    return this
  }

  move(row: RowRef, value: JsonObject, before?: RowRef): Mend {
    if (!this.active) return this
    this.#terms.stage?.drop(row)
    this.#move(row, value, before?.index ?? END)
    return this
  }

  gap(row = this.#terms.row): Mend {
    this.#record({ kind: 'gap', index: row?.index ?? END })
    return this
  }

  setHeader(key: string, value: Json | undefined): Mend {
    this.#record({ kind: 'header', key, value })
    return this
  }

  #anchor(before = this.#terms.stage?.current?.ref): number {
    return before?.index ?? END
  }

  #move(row: RowRef, value: JsonObject, before: number): number {
    const index = this.#terms.ledger.nextArrival()
    const { index: from, origin, frame } = row
    const moved = this.#record({ kind: 'move', index, before, value: structuredClone(value), from, origin, frame })
    if (moved) this.#declare(row, 'moved')
    return index
  }

  #patch(row: RowRef, path: JsonPath, value: Json | undefined): Json | undefined {
    if (!this.active) return undefined
    const { stage, declares } = this.#terms
    const upgraded = stage?.takeUpgrade(row)
    if (upgraded) this.#record({ kind: 'patch', index: row.index, path: [], value: structuredClone(upgraded) })
    const recorded = this.#record({ kind: 'patch', index: row.index, path, value: structuredClone(value) })
    if (recorded) this.#declare(row, declares)
    return stage?.patch(row, path, value, this)
  }

  #record(edit: Unattributed<Edit>): boolean {
    const { ledger, id, active, recorded } = this.#terms
    if (active && recorded) ledger.edits.push({ ...edit, finding: id })
    return active && recorded
  }

  #declare({ origin }: RowRef, difference: Difference | 'moved' | undefined): void {
    if (difference && origin !== INVENTED) this.#terms.ledger.declarations.push({ origin, difference })
  }
}
