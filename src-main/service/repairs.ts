import { isDeepStrictEqual } from 'node:util'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import { exceeds, type Finding, type Risk } from '#shared/findings.ts'
import { keepLatest } from '#shared/latest.ts'
import type { BatchResult, PlanOptions, Preview, RepairOutcome } from '#shared/plans.ts'
import { needsRepair, type Session } from '#shared/sessions.ts'
import { Batch, type BatchSettings, type Subject } from './batch.ts'
import { drain, type Context } from './context.ts'
import type { OpenLocation } from './open-location.ts'
import { childrenFirst } from './order.ts'
import { planLog, planSession, planStore, wantsRepair, type ShownPlan } from './previews.ts'
import type { KeyedSession } from './keyed-session.ts'

const PLANS_KEPT = 64

const OUTDATED: Failure = { code: 'plan-outdated', params: {} }

const needsConsent = (risk: Risk): Failure => ({ code: 'needs-consent', params: { risk } })

/** A header that breaks the list has no repair of its own: that of its log mends it. */
const isBeyondRepair = ({ code, severity, risk }: Finding): boolean =>
  severity === 'error' && !risk && code !== 'header-breaks-list'

export type ApplyRequest = Omit<BatchSettings, 'options'> & { planId: string }

export interface BatchRequest extends Omit<BatchSettings, 'options'> {
  /** With the root among them, all faults of the store are included. */
  paths: string[]
  /** Advice is never repaired in a batch of logs, so `accept` counts for the store alone. */
  options?: Pick<PlanOptions, 'skip' | 'choices' | 'accept'>
}

/** Why a damaged session is left out of a batch before any plan is made. */
function obstacle({ verdict, failure, risk }: Session, { maxRisk, options }: BatchRequest): Failure | undefined {
  if (failure) return failure
  if (options?.skip || options?.choices) return undefined
  if (verdict !== 'repairable') return { code: 'not-repairable', params: {} }
  return risk && exceeds(risk, maxRisk) ? needsConsent(risk) : undefined
}

/** Previews and applies repairs in one open location. */
export class Repairs {
  readonly #context: Context
  readonly #location: OpenLocation
  readonly #shown = new Map<string, ShownPlan>()

  constructor(context: Context, location: OpenLocation) {
    this.#context = context
    this.#location = location
  }

  async preview(path: string, options: PlanOptions): Promise<Preview> {
    const plan = this.#isRoot(path)
      ? await planStore(this.#context, this.#location, options)
      : await planSession(this.#context, this.#location, await this.#location.current(path), options)
    keepLatest(this.#shown, plan.preview.planId, plan, PLANS_KEPT)
    return plan.preview
  }

  async apply({ planId, ...settings }: ApplyRequest, signal: AbortSignal): Promise<BatchResult> {
    const plan = this.#shown.get(planId)
    if (!plan) throw new WorkbenchError('plan-outdated')
    const { preview, options, storeIdentity, session, log } = plan
    const subject = { path: preview.path, id: session?.entry.id }
    const { risk = 'low' } = preview
    // Whatever the caller allows, nothing riskier is done than was shown.
    const batch = new Batch(this.#context, this.#location, signal, { ...settings, options, maxRisk: risk })

    if (exceeds(risk, settings.maxRisk)) batch.skip(subject, needsConsent(risk))
    else if (session && this.#location.find(preview.path)?.key !== session.key) batch.skip(subject, OUTDATED)
    else if (storeIdentity === undefined) await batch.repairLog(session!, options, log!.inputs)
    else {
      const [moved] = await batch.repairStore(session ? [session] : [], {
        wholeStore: !session,
        identity: storeIdentity,
      })
      const storeDone = batch.outcomes.every(({ status }) => status === 'repaired')
      if (log?.summary.risk && moved && storeDone) {
        const again = await this.#context.run('plan', { session: moved, options })
        if (isDeepStrictEqual(again.summary, log.summary)) await batch.repairLog(moved, options, again.inputs)
        else if (again.summary.risk) batch.skip(moved.entry, OUTDATED)
      }
    }
    return batch.finish()
  }

  /** What `applyAll` would do. */
  async previewAll(request: BatchRequest): Promise<RepairOutcome[]> {
    const { options = {}, maxRisk } = request
    const { sessions, wholeStore, storeFaults, leftOut } = this.#select(request)
    const outcomes: RepairOutcome[] = []
    const skip = ({ path, id }: Subject, reason: Failure): void => {
      outcomes.push({ path, id, status: 'skipped', reason })
    }
    for (const [path, reason] of leftOut) skip({ path }, reason)
    const offer = ({ path, id }: Subject, preview: Preview): void => {
      if (preview.risk && exceeds(preview.risk, maxRisk)) skip({ path, id }, needsConsent(preview.risk))
      else outcomes.push({ path, id, status: 'planned', preview })
    }
    if (storeFaults) {
      const { preview } = await planStore(this.#context, this.#location, options, wholeStore ? undefined : sessions)
      offer({ path: preview.path }, preview)
    }
    await drain(await this.#damaged(sessions, request, skip), this.#context.lanes, async (session) => {
      try {
        const { preview } = await planLog(this.#context, session, { ...options, accept: undefined })
        offer(session.entry, preview)
      } catch (error) {
        skip(session.entry, toFailure(error))
      }
    })
    return outcomes
  }

  async applyAll(request: BatchRequest, signal: AbortSignal): Promise<BatchResult> {
    const { maxRisk, strategy, batchId, options = {} } = request
    const batch = new Batch(this.#context, this.#location, signal, { maxRisk, strategy, batchId, options })
    const { sessions: chosen, wholeStore, storeFaults, leftOut } = this.#select(request)
    for (const [path, reason] of leftOut) batch.skip({ path }, reason)
    const sessions = storeFaults ? await batch.repairStore(chosen, { wholeStore }) : chosen

    const held = new Set(batch.outcomes.flatMap(({ status, path }) => (status === 'repaired' ? [] : path)))
    const free = sessions.filter(({ entry }) => !held.has(entry.path))
    // Repairing begins with a diagnosis of its own, so a lone session, which may be huge, is not given one before.
    const lone = request.paths.length === 1 && !storeFaults && free.every((session) => !this.#location.known(session))
    const skip = (subject: Subject, reason: Failure): void => batch.skip(subject, reason)
    const damaged = lone ? free : await this.#damaged(free, request, skip, signal)
    batch.total = damaged.length
    for (const [at, wave] of childrenFirst(damaged).entries()) {
      // A parent is judged against its children as they now are.
      if (at > 0) await this.#location.refresh()
      const current = wave.map((session) => this.#location.find(session.entry.path) ?? session)
      await batch.repairLogs(current, { ...options, accept: undefined })
    }
    return batch.finish()
  }

  #isRoot(path: string): boolean {
    return path === this.#location.survey.location.root
  }

  #select({ paths, options = {} }: BatchRequest): Selected {
    const sessions = [...new Set(paths)].flatMap((path) => this.#location.find(path) ?? [])
    const wholeStore = paths.some((path) => this.#isRoot(path))
    const findings = wholeStore ? this.#location.survey.findings : sessions.flatMap((session) => session.findings)
    const gone = paths.filter((path) => !this.#isRoot(path) && !this.#location.find(path))
    const stuck = wholeStore ? findings.filter(isBeyondRepair) : []
    const leftOut: Selected['leftOut'] = [
      ...gone.map((path): [string, Failure] => [path, { code: 'outside-location', params: { path } }]),
      ...stuck.map(({ id, places }): [string, Failure] => [
        places[0]?.file ?? '',
        { code: 'store-fault-remains', params: { id } },
      ]),
    ]
    return { sessions, wholeStore, leftOut, storeFaults: wantsRepair(findings, options) }
  }

  /** The sessions whose logs a batch is to repair. The others that need it, or could not be checked, are skipped. */
  async #damaged(
    sessions: KeyedSession[],
    request: BatchRequest,
    skip: (subject: Subject, reason: Failure) => void,
    signal?: AbortSignal,
  ): Promise<KeyedSession[]> {
    return (await this.#location.diagnose(sessions, { signal })).flatMap((session) => {
      const stored = this.#location.stored(session.path)
      const logFaults = session.findings.filter(({ id }) => !stored.findings.some((finding) => finding.id === id))
      const logDamaged = needsRepair(session.verdict) && logFaults.some(({ severity }) => severity === 'error')
      if (!logDamaged && !['unknown', 'corrupt', 'unrepairable'].includes(session.verdict)) return []
      const reason = obstacle(session, request)
      if (reason) skip(session, reason)
      return reason ? [] : [stored]
    })
  }
}

interface Selected {
  sessions: KeyedSession[]
  wholeStore: boolean
  /** Paths that are no longer listed, and faults of the store that have no repair. */
  leftOut: [path: string, reason: Failure][]
  /** Whether the store has something to repair for this selection. */
  storeFaults: boolean
}
