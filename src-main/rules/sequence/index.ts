import { isObject, type JsonObject } from '#shared/json.ts'
import type { Log } from '../../log/log.ts'
import type { Mend, Reporter, RowRef } from '../rule.ts'
import { Arrangement } from './arrange.ts'
import { withoutFirst } from './chunks.ts'
import { displacedIn } from './displaced.ts'
import { Entries, type Junk } from './entries.ts'
import { gapFault, junkSays, SURPLUS_FAULTS } from './faults.ts'
import { resolveForks, type Forks } from './forks.ts'
import { holesIn, Landmarks, reportHole } from './holes.ts'
import { renumberGarbled, type Misnumbered } from './misnumbered.ts'
import type { Hole } from './older.ts'

/** Turns decisions about entries into findings, and into edits of the rows that hold them. */
class SequenceEdits {
  readonly #entries: Entries
  readonly #reporter: Reporter
  readonly #junkMends = new Map<Junk, Mend>()
  /** Changes to the values of rows that stay in the log. */
  readonly #changes = new Map<number, { mend: Mend; members: JsonObject }>()

  constructor(entries: Entries, reporter: Reporter) {
    this.#entries = entries
    this.#reporter = reporter
  }

  /** The first line of a run of junk holds the first event found in it; the other lines go. */
  clearJunk(): void {
    for (const junk of this.#entries.junk) {
      junk.rows.forEach(({ ref, isJson }, at) => {
        const dshSays = junkSays(this.#entries.version, ref.origin, isJson)
        const risk = junk.exact ? 'low' : 'medium'
        const fault = { code: 'row-unparsable', refusal: 'deferred', dshSays, risk, follows: junk.follows } as const
        const mend = this.#reporter.report(fault, ref)
        if (at === 0) this.#junkMends.set(junk, mend)
        if (at === 0 && !junk.exact) mend.gap(ref)
        if (at > 0 || junk.entries[0] === junk.entries[1]) mend.remove(ref)
      })
    }
  }

  renumber({ stored, resized }: Misnumbered): void {
    const entries = this.#entries
    for (const [entry, got] of stored) {
      const key = entries.seqKey(entry)
      const mend = this.#reporter.report(
        { ...gapFault(entries, entry, 'seq-invalid', got), path: [key] },
        entries.ref(entry),
      )
      this.#change(entry, mend, { [key]: entries.seq.get(entry) })
    }
    for (const entry of [...entries.retyped, ...resized]) {
      const fault = { ...gapFault(entries, entry, 'row-unparsable'), risk: 'medium' } as const
      const mend = this.#reporter.report(fault, entries.ref(entry))
      if (entries.retyped.has(entry)) this.#change(entry, mend, { type: entries.values.get(entry)!.type })
      else mend.gap(entries.ref(entry))
    }
  }

  dropSurplus({ surplus, trimmed }: Arrangement): void {
    const entries = this.#entries
    for (const [entry, { why, noticedAt }] of surplus) {
      const { code, declares } = SURPLUS_FAULTS[why]
      this.remove(entry, this.#reporter.report({ ...gapFault(entries, noticedAt, code), declares }, entries.ref(entry)))
    }
    for (const [entry, count] of trimmed) {
      const fault = gapFault(entries, entry, 'seq-packed-overlap', entries.seq.get(entry) - count)
      this.#change(
        entry,
        this.#reporter.report(fault, entries.ref(entry)),
        withoutFirst(entries.values.get(entry)!, count),
      )
    }
  }

  remove(entry: number, mend: Mend): void {
    if (this.#entries.ownsRow(entry)) mend.remove(this.#entries.ref(entry))
  }

  /** Puts the entries in their final order. A row that has to move needs its value in `Entries.values`. */
  place(forks: Forks, displaced: Set<number>, holes: Hole[]): void {
    const entries = this.#entries
    const holeAt = new Map(holes.map((hole) => [hole.position, hole]))
    let arrivals: ((before: RowRef | undefined) => unknown)[] = []
    forks.order.forEach((entry, position) => {
      const hole = holeAt.get(position)
      if (hole) {
        const mend = reportHole(hole, entries, forks.order, this.#reporter)
        arrivals.push((before) => mend.gap(before ?? entries.ref(entry)))
        for (const event of hole.recovered) arrivals.push((before) => mend.insert(event, before))
      }
      const fork = forks.starts.get(entry)
      if (fork) arrivals.push((before) => fork.gap(before ?? entries.ref(entry)))

      if (displaced.has(entry) || !entries.ownsRow(entry)) {
        arrivals.push(this.#arrivalOf(entry, forks.mend))
        return
      }
      this.#patch(entry)
      if (arrivals.length === 0) return
      for (const arrive of arrivals) arrive(entries.ref(entry))
      arrivals = []
    })
    for (const arrive of arrivals) arrive(undefined)
  }

  #change(entry: number, mend: Mend, members: JsonObject): void {
    this.#changes.set(entry, { mend, members: { ...this.#changes.get(entry)?.members, ...members } })
  }

  #junkMend(entry: number): Mend | undefined {
    const junk = this.#entries.salvaged.get(entry)
    return junk && this.#junkMends.get(junk)
  }

  #patch(entry: number): void {
    const entries = this.#entries
    this.#junkMend(entry)?.set([], entries.values.get(entry)!, entries.ref(entry))
    const change = this.#changes.get(entry)
    if (!change) return
    for (const [key, value] of Object.entries(change.members)) change.mend.set([key], value!, entries.ref(entry))
  }

  #arrivalOf(entry: number, fork: Mend | undefined): (before: RowRef | undefined) => unknown {
    const entries = this.#entries
    const value = { ...entries.values.get(entry), ...this.#changes.get(entry)?.members }
    if (!entries.ownsRow(entry)) return (before) => this.#junkMend(entry)!.insert(value, before)
    const fault = { ...gapFault(entries, entry, 'seq-out-of-order'), follows: fork?.findingId }
    const mend = this.#reporter.report(fault, entries.ref(entry))
    return (before) => mend.move(entries.ref(entry), value, before)
  }
}

async function loadValues(log: Log, entries: Entries, wanted: Set<number>): Promise<void> {
  const missing = new Map(
    [...wanted].filter((entry) => !entries.values.has(entry)).map((entry) => [entries.ref(entry).index, entry]),
  )
  if (missing.size === 0) return
  let index = 0
  for await (const batch of log.rows()) {
    for (const { value } of batch) {
      const entry = missing.get(index++)
      if (entry !== undefined && isObject(value)) entries.values.set(entry, value)
    }
  }
}

/**
 * Reports and mends every line that is not an event and every break in the numbering, all at once: the rewriter then
 * renumbers, which would wipe out the evidence for any that were left.
 */
export async function mendSequence(log: Log, reporter: Reporter, older: Log[]): Promise<void> {
  const landmarks = older.length > 0 ? new Landmarks(log.header.version) : undefined
  const entries = await Entries.of(log, landmarks?.note.bind(landmarks))
  const edits = new SequenceEdits(entries, reporter)
  edits.clearJunk()
  const misnumbered = renumberGarbled(entries)
  edits.renumber(misnumbered)

  const arrangement = new Arrangement(entries, misnumbered.repeated)
  edits.dropSurplus(arrangement)
  const forks = resolveForks(entries, arrangement.branches, reporter)
  for (const [entry, mend] of forks.setAside) edits.remove(entry, mend)

  const displaced = displacedIn(forks.order)
  await loadValues(log, entries, displaced)
  const holes = holesIn(entries, forks.order)
  await landmarks?.recover(holes, entries, forks.order, older)
  edits.place(forks, displaced, holes)
}
