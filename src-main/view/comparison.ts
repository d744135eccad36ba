import { families, type FindingCode } from '#shared/catalogue/index.ts'
import type { Finding, Place } from '#shared/findings.ts'
import type { PlanOptions, PlanSummary } from '#shared/plans.ts'
import { HEADER_ROW, type DiffEntry, type DiffPage, type UnchangedRun } from '#shared/views.ts'
import type { Row } from '../log/log.ts'
import { openStored } from '../log/stored.ts'
import { writeLog } from '../log/writer.ts'
import { planRepair } from '../repair/plan.ts'
import { mergesFrames } from '../repair/stage.ts'
import type { Surroundings } from '../rules/rule.ts'
import { align, type Change } from './alignment.ts'
import { byteChange } from './byte-diff.ts'
import { forksOf } from './forks.ts'
import { IndexedLog } from './indexed-log.ts'
import { diffRows } from './line-diff.ts'
import { Provenance } from './provenance.ts'
import { ScratchFile } from './scratch.ts'

type Step = Change | UnchangedRun | { kind: 'bytes'; findings: [string]; place: Place }

/** Faults of the container family whose repair shows in the rows or the header line. */
const TEXT_FAULTS = new Set<FindingCode>(['header-invalid', 'header-cwd-foreign', 'lost-prefix'])

export interface ComparisonSetting {
  surroundings: Surroundings
  options: PlanOptions
  scratchFolder: string
  signal: AbortSignal
}

/** A stored log beside the very bytes that a plan would publish. A plan that changes nothing has it on both sides. */
export class Comparison {
  readonly before: IndexedLog
  readonly after: IndexedLog
  readonly #summary: PlanSummary
  readonly #steps: Step[]
  readonly #release: () => void

  private constructor(
    before: IndexedLog,
    after: IndexedLog,
    summary: PlanSummary,
    removedFor: ReadonlyMap<number, string>,
    release: () => void,
  ) {
    this.before = before
    this.after = after
    this.#summary = summary
    this.#release = release
    const repaired = summary.findings.filter(({ id }) => summary.repairs.includes(id))
    const rows =
      after.provenance &&
      align(after.provenance, [before.rows.count, after.rows.count], (origin) =>
        removedFor.has(origin) ? [removedFor.get(origin)!] : [],
      )
    this.#steps = rows ? [...byteSteps(summary), ...this.#headerStep(repaired), ...rows] : []
  }

  static async plan(
    stored: IndexedLog,
    { surroundings, options, scratchFolder, signal }: ComparisonSetting,
  ): Promise<Comparison> {
    const { file, result, summary, removedFor } = await planRepair(stored.file.path, surroundings, options)
    signal.throwIfAborted()
    if (summary.risk === undefined) return new Comparison(stored, stored, summary, removedFor, () => undefined)
    // DSH may have appended since `stored` was read.
    const before = file.size === stored.file.size ? stored : await IndexedLog.read(file, scratchFolder, signal)
    const provenance = new Provenance(before.rows.count)
    const scratch = new ScratchFile(scratchFolder)
    const release = (): void => {
      scratch.remove()
      if (before !== stored) before.close()
    }

    async function* rows(): AsyncGenerator<Row[]> {
      for await (const batch of result.rows()) {
        signal.throwIfAborted()
        for (const row of batch) provenance.add(row)
        yield batch
      }
    }

    try {
      const write = (chunk: Buffer): Promise<void> => Promise.resolve().then(() => scratch.append(chunk))
      const mergeFrames = mergesFrames({ summary })
      await writeLog({ header: result.header, rows }, write, { compressed: file.compressed, source: file, mergeFrames })
      const after = await IndexedLog.read(await openStored(scratch.path, file.name), scratchFolder, signal)
      after.provenance = provenance
      return new Comparison(before, after, summary, removedFor, release)
    } catch (error) {
      release()
      throw error
    }
  }

  page(findingId: string | undefined, from: number, count: number): DiffPage {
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
      entries: [...shown].map((at) => this.#entry(this.#steps[at]!)),
      changes: this.#summary.changes,
      rows: [this.before.rows.count, this.after.rows.count],
      forks: forksOf(
        this.before,
        this.#summary.findings.filter(({ id }) => concerns([id])),
      ),
    }
  }

  close(): void {
    if (this.after !== this.before) this.after.close()
    this.#release()
  }

  #headerStep(repaired: Finding[]): Change[] {
    const [old, fresh] = [this.before.line(HEADER_ROW), this.after.line(HEADER_ROW)]
    if (old.equals(fresh)) return []
    const findings = repaired.filter(({ places }) => places.some(({ row }) => row === HEADER_ROW)).map(({ id }) => id)
    const lost = this.before.file.head.line === undefined
    return [{ kind: lost ? 'inserted' : 'changed', before: lost ? undefined : HEADER_ROW, after: HEADER_ROW, findings }]
  }

  #entry(step: Step): DiffEntry {
    if (step.kind === 'unchanged') return step
    if (step.kind === 'bytes') return byteChange(this.before, this.after, step.findings[0], step.place)
    const { kind, findings, before, after } = step
    const line = (log: IndexedLog, row: number | undefined): Buffer | undefined =>
      row === undefined ? undefined : log.line(row)
    return {
      kind,
      findings,
      before: before === undefined ? undefined : this.before.summary(before),
      after: after === undefined ? undefined : this.after.summary(after),
      lines: kind === 'left' ? [] : diffRows(line(this.before, before), line(this.after, after)),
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
