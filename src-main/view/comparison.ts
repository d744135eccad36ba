import { families, type FindingCode } from '#shared/catalogue/index.ts'
import type { Place } from '#shared/findings.ts'
import type { PlanOptions, PlanSummary } from '#shared/plans.ts'
import { HEADER_ROW, type DiffEntry, type DiffPage, type UnchangedRun } from '#shared/views.ts'
import { planRepair, type Plan } from '../repair/plan.ts'
import type { Surroundings } from '../rules/rule.ts'
import { align, type Change } from './alignment.ts'
import { byteChange } from './byte-diff.ts'
import { forksOf } from './forks.ts'
import { IndexedLog } from './indexed-log.ts'
import { diffRows } from './line-diff.ts'
import { PlannedLog } from './planned-log.ts'

type Step = Change | UnchangedRun | { kind: 'bytes'; findings: [string]; place: Place }

/** Faults of the container family whose repair shows in the rows or the header line. */
const TEXT_FAULTS = new Set<FindingCode>(['header-invalid', 'header-cwd-foreign', 'lost-prefix'])

export interface ComparisonSetting {
  surroundings: Surroundings
  options: PlanOptions
  scratchFolder: string
  signal: AbortSignal
}

/** A stored log beside a plan's result. A plan that changes nothing has the stored log on both sides. */
export class Comparison {
  readonly before: IndexedLog
  readonly #after: PlannedLog | undefined
  readonly #summary: PlanSummary
  readonly #steps: Step[]
  readonly #release: () => void

  private constructor(
    before: IndexedLog,
    after: PlannedLog | undefined,
    { summary, removedFor }: Plan,
    release: () => void,
  ) {
    this.before = before
    this.#after = after
    this.#summary = summary
    this.#release = release
    const removers = (origin: number): string[] => (removedFor.has(origin) ? [removedFor.get(origin)!] : [])
    this.#steps = after
      ? [...byteSteps(summary), ...this.#headerStep(after), ...align(after.provenance, this.#rowCounts(), removers)]
      : []
  }

  static async plan(
    stored: IndexedLog,
    { surroundings, options, scratchFolder, signal }: ComparisonSetting,
  ): Promise<Comparison> {
    const plan = await planRepair(stored.file.path, surroundings, options)
    signal.throwIfAborted()
    if (plan.summary.risk === undefined) return new Comparison(stored, undefined, plan, () => undefined)
    // DSH may have appended since `stored` was read.
    const before =
      plan.file.size === stored.file.size ? stored : await IndexedLog.read(plan.file, scratchFolder, signal)
    const release = (): void => {
      if (before !== stored) before.close()
    }
    try {
      return new Comparison(
        before,
        await PlannedLog.read(plan, before.rows.count, scratchFolder, signal),
        plan,
        release,
      )
    } catch (error) {
      release()
      throw error
    }
  }

  /** Costly the first time. A page of changed rows does without it. */
  async after(): Promise<IndexedLog> {
    return (await this.#after?.indexed()) ?? this.before
  }

  async page(findingId: string | undefined, from: number, count: number): Promise<DiffPage> {
    const concerns = (ids: string[]): boolean => findingId === undefined || ids.includes(findingId)
    const listed: number[] = []
    for (const [at, step] of this.#steps.entries())
      if (step.kind !== 'unchanged' && concerns(step.findings)) listed.push(at)
    const withRuns = (at: number): number[] =>
      this.#steps[at]!.kind === 'bytes'
        ? [at]
        : [at - 1, at, at + 1].filter((near) => near === at || this.#steps[near]?.kind === 'unchanged')
    const shown = new Set(listed.slice(from, from + count).flatMap(withRuns))
    return {
      total: listed.length,
      entries: await Promise.all([...shown].map((at) => this.#entry(this.#steps[at]!, this.#after!))),
      changes: this.#summary.changes,
      rows: this.#rowCounts(),
      forks: forksOf(
        this.before,
        this.#summary.findings.filter(({ id }) => concerns([id])),
      ),
    }
  }

  close(): void {
    this.#after?.close()
    this.#release()
  }

  #rowCounts(): [number, number] {
    const { count } = this.before.rows
    return [count, this.#after?.provenance.count ?? count]
  }

  #headerStep(after: PlannedLog): Change[] {
    if (this.before.line(HEADER_ROW).equals(after.line(HEADER_ROW))) return []
    const repaired = this.#summary.findings.filter(({ id }) => this.#summary.repairs.includes(id))
    const findings = repaired.filter(({ places }) => places.some(({ row }) => row === HEADER_ROW)).map(({ id }) => id)
    const lost = this.before.file.head.line === undefined
    return [{ kind: lost ? 'inserted' : 'changed', before: lost ? undefined : HEADER_ROW, after: HEADER_ROW, findings }]
  }

  async #entry(step: Step, planned: PlannedLog): Promise<DiffEntry> {
    if (step.kind === 'unchanged') return step
    if (step.kind === 'bytes') return byteChange(this.before, planned, step.findings[0], step.place)
    const { kind, findings, before, after } = step
    const line = (log: IndexedLog | PlannedLog, row: number | undefined): Buffer | undefined =>
      row === undefined ? undefined : log.line(row)
    return {
      kind,
      findings,
      before: before === undefined ? undefined : this.before.summary(before),
      after: after === undefined ? undefined : planned.outline(after),
      lines: kind === 'left' ? [] : diffRows(line(this.before, before), line(planned, after)),
    }
  }
}

/** Any rewrite cures the container, whether or not that was asked for. Only merging frames is a choice. */
function byteSteps({ findings, repairs }: PlanSummary): Step[] {
  return findings
    .filter(({ id, code }) => repairs.includes(id) || (repairs.length > 0 && code !== 'frame-count-excess'))
    .filter(({ code }) => code in families.container && !TEXT_FAULTS.has(code))
    .flatMap(({ id, places }) =>
      places.flatMap((place): Step[] =>
        place.bytes && place.bytes[1] > place.bytes[0] ? [{ kind: 'bytes', findings: [id], place }] : [],
      ),
    )
}
