import { randomUUID } from 'node:crypto'
import { toFailure, type Failure } from '#shared/failures/index.ts'
import type { Risk } from '#shared/findings.ts'
import type { BatchResult, PlanOptions, Progress, RepairOutcome } from '#shared/plans.ts'
import { fileIdentity } from '../store/files.ts'
import { drain, type Context } from './context.ts'
import type { Inputs } from '../store/inputs.ts'
import type { OpenLocation } from './open-location.ts'
import type { Strategy } from './tasks/repair.ts'
import type { KeyedSession } from './keyed-session.ts'

const PROGRESS_EVERY_MS = 50
/** The repair of a small log mostly waits for its syncs, so in a long batch each worker has several in hand. */
const OVERLAP = { belowBytes: 1_000_000, fromSessions: 32, perWorker: 8 }

const isSmall = ({ entry }: KeyedSession): boolean => entry.size < OVERLAP.belowBytes

export type Subject = Pick<RepairOutcome, 'path' | 'id'>

export interface BatchSettings {
  maxRisk: Risk
  options: PlanOptions
  strategy?: Strategy
  /** Joins an earlier batch, so that one undo covers both. */
  batchId?: string
}

/** One run of repairs: its id, its progress and its outcomes. */
export class Batch {
  readonly outcomes: RepairOutcome[] = []
  total = 1
  readonly #context: Context
  readonly #location: OpenLocation
  readonly #signal: AbortSignal
  readonly #settings: Required<BatchSettings>
  #done = 0
  #lastProgressAt = 0

  constructor(context: Context, location: OpenLocation, signal: AbortSignal, settings: BatchSettings) {
    this.#context = context
    this.#location = location
    this.#signal = signal
    this.#settings = {
      ...settings,
      strategy: settings.strategy ?? 'replace',
      batchId: settings.batchId ?? randomUUID(),
    }
  }

  skip({ path, id }: Subject, reason: Failure): void {
    this.outcomes.push({ path, id, status: 'skipped', reason })
  }

  /** Repairs the store's faults, or those that concern `sessions`. Returns these, and any that came to light, as they now lie. */
  async repairStore(
    sessions: KeyedSession[],
    { wholeStore, identity }: { wholeStore: boolean; identity?: string },
  ): Promise<KeyedSession[]> {
    const { location, sessions: before } = this.#location.survey
    const { maxRisk, options, batchId } = this.#settings
    const paths = new Set(sessions.map(({ entry }) => entry.path))
    const only = wholeStore ? undefined : [...paths]
    const request = { location, options, maxRisk, batchId, identity, only, dataFolder: this.#context.dataFolder }
    const onUpdate = (step: Progress['step']): void => this.#report(location.path, step)
    const outcomes = await this.#context
      .run('repairStore', request, { signal: this.#signal, onUpdate })
      .catch((error: unknown) => [this.#interrupted({ path: location.path }, error, false)])
    this.outcomes.push(...outcomes)

    await this.#location.refresh()
    const after = this.#location.survey.sessions
    const wereListed = new Set(before.map(({ entry }) => entry.path))
    const ids = new Set(sessions.map(({ entry }) => entry.id))
    return after.filter(({ entry }) =>
      wereListed.has(entry.path) ? paths.has(entry.path) : wholeStore || ids.has(entry.id),
    )
  }

  /** Side by side, so none may depend on another. */
  async repairLogs(sessions: KeyedSession[], options: PlanOptions): Promise<void> {
    const { lanes } = this.#context
    const { small = [], large = [] } = Object.groupBy(sessions, (session) => (isSmall(session) ? 'small' : 'large'))
    // A referee would need a process for each.
    const overlaps = small.length >= OVERLAP.fromSessions && !(await this.#context.referee())
    await drain(small, overlaps ? lanes * OVERLAP.perWorker : lanes, (session) => this.repairLog(session, options))
    await drain(large, lanes, (session) => this.repairLog(session, options))
  }

  /** With `inputs`, it writes only if those files are as they were. */
  async repairLog(session: KeyedSession, options: PlanOptions, inputs?: Inputs): Promise<void> {
    const { dataFolder, run } = this.#context
    const { path, id } = session.entry
    const request = { ...this.#settings, session, options, inputs, dataFolder, referee: await this.#context.referee() }
    const identity = fileIdentity(path)
    const onUpdate = (step: Progress['step']): void => this.#report(path, step)
    const outcome = await run('repair', request, { signal: this.#signal, onUpdate, shared: isSmall(session) }).catch(
      (error: unknown) => this.#interrupted({ path, id }, error, fileIdentity(path) === identity),
    )
    this.outcomes.push(outcome)
    this.#done++
  }

  /** Success is earned: each published file is listed and diagnosed anew. */
  async finish(): Promise<BatchResult> {
    const { batchId } = this.#settings
    const { run, dataFolder } = this.#context
    const cancelled = this.#signal.aborted
    // A worker that died may have left its journal entry open.
    if (this.outcomes.some(({ status }) => status === 'failed')) await run('recover', dataFolder)
    const repaired = this.outcomes.filter((outcome) => outcome.status === 'repaired')
    if (repaired.length) {
      this.#report(repaired.at(-1)!.receipt.path, 'rescanning')
      const after = await this.#location.rescan(repaired.map(({ receipt }) => receipt.path))
      for (const outcome of repaired) outcome.after = after.get(outcome.receipt.path)
    }
    return { batchId, outcomes: this.outcomes, cancelled }
  }

  #interrupted(subject: Subject, error: unknown, originalUntouched: boolean): RepairOutcome {
    const reason = toFailure(error)
    if (reason.code === 'cancelled') return { ...subject, status: 'skipped', reason }
    return { ...subject, status: 'failed', reason, originalUntouched }
  }

  /** The first sessions show every step; the rest of a long batch is sampled. */
  #report(path: string, step: Progress['step']): void {
    const now = performance.now()
    const wanted = this.#done <= 1 || step === 'rescanning'
    if (!wanted && now - this.#lastProgressAt < PROGRESS_EVERY_MS) return
    this.#lastProgressAt = now
    this.#context.emit('progress', { done: this.#done, total: this.total, path, step })
  }
}
