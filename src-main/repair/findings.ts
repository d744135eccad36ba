import { families } from '#shared/catalogue/index.ts'
import { errorsFirst, higherRisk, MAX_PLACES, type Finding, type Place } from '#shared/findings.ts'
import type { Ledger } from '../rules/ledger.ts'

const keyOf = ({ row, frame, bytes }: Place): string => String(row ?? [frame, bytes])

/** The findings of all passes of one plan: each cause once, with what followed from it folded in. */
export class Findings {
  readonly #byId = new Map<string, Finding>()

  add(ledger: Ledger): void {
    const entries = [...ledger.entries.values()]
    for (const { finding, follows } of entries) if (follows === undefined) this.#merge(finding)
    for (const { finding, follows } of entries) {
      if (follows === undefined) continue
      const cause = this.#byId.get(follows)
      if (cause) absorb(cause, finding)
      else this.#merge(finding)
    }
  }

  /** Errors first, each in the order of the file. */
  list(): Finding[] {
    const position = ({ places: [first] }: Finding): number => first?.row ?? -1
    return [...this.#byId.values()].sort((a, b) => errorsFirst(a, b) || position(a) - position(b))
  }

  #merge(finding: Finding): void {
    const known = this.#byId.get(finding.id)
    if (!known) return void this.#byId.set(finding.id, finding)
    // A fault that was left as it is turns up again in every pass.
    const seen = new Set(known.places.map(keyOf))
    const fresh = finding.places.filter((place) => !seen.has(keyOf(place)))
    if (fresh.length === 0) finding.dropped = undefined
    known.places = [...known.places, ...fresh].slice(0, MAX_PLACES)
    known.count = Math.max(known.count + fresh.length, finding.count)
    absorb(known, finding)
  }
}

function absorb(cause: Finding, { risk, dshSays, dropped, severity }: Finding): void {
  if (risk && severity === cause.severity) cause.risk = higherRisk(cause.risk, risk)
  // DSH has no complaint about a log that a transform has not been applied to yet.
  if (dshSays && !(cause.code in families.transform)) cause.dshSays ??= dshSays
  if (dropped) cause.dropped = [...(cause.dropped ?? []), ...dropped].slice(0, MAX_PLACES)
}
