import type { Failure } from '#shared/failures/index.ts'
import type { PlanOptions, PlanSummary, Progress, RepairOutcome } from '#shared/plans.ts'
import type { Location } from '#shared/sessions.ts'
import { refereeHooks } from '../../referee/hooks.ts'
import type { Referee } from '../../referee/protocol.ts'
import { fileIdentity } from '../../store/files.ts'
import { blockedBy } from '../../store/guard.ts'
import { currentPlan } from '../../store/recent-plan.ts'
import { repairSession } from '../../store/repair.ts'
import type { StoredSession } from '../../store/session.ts'
import { previewStore, repairStore } from '../../store/store-repair.ts'
import type { CallContext } from '../../worker/protocol.ts'
import { inputsUnchanged, noteLogs, type Inputs } from '../../store/inputs.ts'

/** `replace` rewrites the file in its own format; `successor` leaves it and adds one in the referee's format. */
export type Strategy = 'replace' | 'successor'

export interface LogPlan {
  summary: PlanSummary
  /** The logs that it was made from. */
  inputs: Inputs
  blockedBy?: Failure
}

export async function plan({ session, options }: { session: StoredSession; options: PlanOptions }): Promise<LogPlan> {
  const { entry, surroundings } = session
  const inputs = noteLogs(entry.path, surroundings)
  const { summary } = await currentPlan(entry.path, surroundings, options)
  return { summary, inputs, blockedBy: await blockedBy(session) }
}

export const planStore = (input: {
  location: Location
  options: PlanOptions
  only?: string[]
}): ReturnType<typeof previewStore> => previewStore(input.location, input.options, input.only)

export interface RepairRequest extends Omit<Parameters<typeof repairSession>[0], 'identity'> {
  referee: Referee | undefined
  strategy: Strategy
  /** What the plan that was shown was made from. */
  inputs?: Inputs
}

export async function repair(
  { referee, strategy, inputs, ...request }: RepairRequest,
  { signal, report }: CallContext<Progress['step']>,
): Promise<RepairOutcome> {
  const { entry, childLogs } = request.session
  const identity = inputs && fileIdentity(entry.path)
  if (inputs && !inputsUnchanged(inputs)) {
    return { path: entry.path, id: entry.id, status: 'skipped', reason: { code: 'plan-outdated', params: {} } }
  }
  const hooks = referee && refereeHooks(referee, childLogs, strategy === 'successor')
  return repairSession({ ...request, identity }, { ...hooks, onStep: report, signal })
}

export const repairWholeStore = (
  request: Parameters<typeof repairStore>[0],
  { signal, report }: CallContext<Progress['step']>,
): Promise<RepairOutcome[]> => repairStore(request, { onStep: report, signal })
