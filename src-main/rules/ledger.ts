import { catalogue } from '#shared/catalogue/index.ts'
import { higherRisk, MAX_PLACES, type Finding, type Place } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import type { Edit } from '../log/edits.ts'
import { INVENTED } from '../log/log.ts'
import { Repair, type Stage } from './repair.ts'
import type { Difference, Fault, Mend, Reporter, RowRef } from './rule.ts'

export interface Entry {
  finding: Finding
  /** The finding it should join. */
  follows?: string
}

/** What a repair says it does to the conversation in one source row. */
export interface Declaration {
  origin: number
  difference: Difference | 'moved'
}

/** The findings and edits of one pass over a log. */
export class Ledger implements Reporter {
  readonly entries = new Map<string, Entry>()
  readonly edits: Edit[] = []
  readonly declarations: Declaration[] = []
  readonly removedFor = new Map<number, string>()
  /** The indexes of the rows that DSH refuses, apart from those whose finding the user skips. */
  readonly refusedRows = new Set<number>()
  readonly #options: PlanOptions
  #lastArrival = -1

  constructor(options: PlanOptions = {}) {
    this.#options = options
  }

  report(fault: Fault, row: RowRef, stage?: Stage): Mend {
    const place: Place = { frame: row.frame, path: fault.path }
    if (row.origin !== INVENTED)
      Object.assign(place, { row: row.origin, seq: row.storedSeq ?? (row.seq >= 0 ? row.seq : undefined) })
    const finding = this.note(fault, place)
    const id = fault.follows ?? finding.id
    const recorded = this.wants({ ...finding, id })
    if (fault.refusal && recorded && row.index >= 0) this.refusedRows.add(row.index)
    const chosen = this.#options.choices?.[finding.id]
    return new Repair({
      ledger: this,
      finding,
      id,
      declares: fault.declares,
      choice: fault.choices?.find((choice) => choice === chosen) ?? fault.choices?.[0],
      // A skipped error is still mended in flight, so that the faults after it show as they are.
      active: fault.risk !== undefined && (finding.severity === 'error' || this.wants(finding)),
      recorded,
      row,
      stage,
    })
  }

  /** Adds a fault to the finding for its cause. */
  note(fault: Fault, place: Place): Finding {
    const { code, cause, follows } = fault
    const id = cause === undefined ? code : `${code}:${cause}`
    const key = follows === undefined ? id : `${follows}>${id}`
    let finding = this.entries.get(key)?.finding
    if (!finding) {
      finding = { id, code, severity: catalogue[code].severity, count: 0, places: [], params: fault.params ?? {} }
      this.entries.set(key, { finding, follows })
    }
    const last = finding.places.at(-1)
    if (place.row === undefined || place.row !== last?.row) {
      finding.count++
      if (finding.places.length < MAX_PLACES) finding.places.push(place)
    }
    if (fault.risk) finding.risk = higherRisk(finding.risk, fault.risk)
    if (fault.dshSays) finding.dshSays ??= fault.dshSays
    if (fault.choices) finding.choices ??= fault.choices
    if (fault.culprit) finding.culprit ??= fault.culprit
    return finding
  }

  /** Whether the user wants this finding repaired. */
  wants({ id, severity }: Finding): boolean {
    return severity === 'error' ? !this.#options.skip?.includes(id) : Boolean(this.#options.accept?.includes(id))
  }

  /** The index, and provisional seq, of a row that is inserted or moved. */
  nextArrival(): number {
    return --this.#lastArrival
  }
}
