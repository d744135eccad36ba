import { WorkbenchError } from '#shared/failures/index.ts'
import { higherRisk, type Finding } from '#shared/findings.ts'
import type { PlanOptions, PlanSummary, Preview } from '#shared/plans.ts'
import type { Context } from './context.ts'
import { digestOf } from './digest.ts'
import type { OpenLocation } from './open-location.ts'
import type { LogPlan } from './tasks/repair.ts'
import type { KeyedSession } from './keyed-session.ts'

/** A preview, and what it was made from. It has a part for the store, a part for one log, or both. */
export interface ShownPlan {
  preview: Preview
  options: PlanOptions
  storeIdentity?: string
  /** Absent for the store as a whole. */
  session?: KeyedSession
  log?: LogPlan
}

/** Whether a plan with these options would repair any of the findings. */
export const wantsRepair = (findings: Finding[], { skip, accept }: PlanOptions): boolean =>
  findings.some(({ id, severity, risk }) => risk && (severity === 'error' ? !skip?.includes(id) : accept?.includes(id)))

function joined(store: PlanSummary, log: PlanSummary): PlanSummary {
  return {
    ...log,
    findings: [...store.findings, ...log.findings],
    repairs: [...store.repairs, ...log.repairs],
    remaining: [...store.remaining, ...log.remaining],
    risk: store.risk ? higherRisk(log.risk, store.risk) : log.risk,
    publishable: log.publishable || (store.publishable && !log.risk),
  }
}

export async function planStore(
  context: Context,
  open: OpenLocation,
  options: PlanOptions,
  sessions?: KeyedSession[],
): Promise<ShownPlan> {
  const { location } = open.survey
  const only = sessions?.map(({ entry }) => entry.path)
  const { identity, ...summary } = await context.run('planStore', { location, options, only })
  const preview = { ...summary, planId: digestOf([identity, options, only]), path: location.root ?? location.path }
  return { preview, options, storeIdentity: identity }
}

export async function planLog(context: Context, session: KeyedSession, options: PlanOptions): Promise<ShownPlan> {
  if (session.failure) throw new WorkbenchError(session.failure.code, session.failure.params)
  const log = await context.run('plan', { session, options })
  const planId = digestOf([session.key, log.inputs, options])
  const preview = { ...log.summary, planId, path: session.entry.path, blockedBy: log.blockedBy }
  return { preview, options, session, log }
}

/** The plan for one session: its log, and the faults of the store that concern it. */
export async function planSession(
  context: Context,
  open: OpenLocation,
  session: KeyedSession,
  options: PlanOptions,
): Promise<ShownPlan> {
  // A folder that the user has chosen takes the place of the one that the store would guess.
  const rehomed = options.transform?.kind === 'rehome'
  const findings = session.findings.filter(({ code }) => !rehomed || code !== 'foreign-session')
  if (!wantsRepair(findings, options)) {
    const own = await planLog(context, session, options)
    return { ...own, preview: { ...own.preview, findings: [...findings, ...own.preview.findings] } }
  }
  const { preview, storeIdentity } = await planStore(context, open, options, [session])
  // A log that cannot be planned, such as an empty one, can still be moved to where it does no harm.
  const own = await planLog(context, session, options).catch(() => undefined)
  if (!own) return { preview: { ...preview, path: session.entry.path }, options, storeIdentity, session }
  const planId = digestOf([preview.planId, own.preview.planId])
  return { ...own, storeIdentity, preview: { ...own.preview, ...joined(preview, own.preview), planId } }
}
