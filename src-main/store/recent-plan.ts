import type { PlanOptions } from '#shared/plans.ts'
import { planRepair, type Plan } from '../repair/plan.ts'
import type { Surroundings } from '../rules/rule.ts'
import { inputsUnchanged, noteInputs, noteLogs, type Inputs } from './inputs.ts'

/** A smaller log is quickly planned again. */
const WORTH_KEEPING_BYTES = 2_000_000
const KEPT_MS = 10 * 60_000

export interface CurrentPlan extends Plan {
  /** The attachments that the checks looked for. */
  consulted: Inputs
}

let kept: { request: string; plan: CurrentPlan; expiry: NodeJS.Timeout } | undefined

function forget(): void {
  clearTimeout(kept?.expiry)
  kept = undefined
}

/**
 * `planRepair`, unless this thread has just planned the same from the same files: a large log is diagnosed, previewed
 * and repaired with one plan. What is written from it is still read back, checked and proven against the file.
 */
export async function currentPlan(
  path: string,
  surroundings: Surroundings,
  options: PlanOptions = {},
): Promise<CurrentPlan> {
  const request = JSON.stringify([noteLogs(path, surroundings), surroundings, options])
  if (kept?.request === request && inputsUnchanged(kept.plan.consulted)) return kept.plan
  forget()
  const consulted = new Set<string>()
  const plan = { ...(await planRepair(path, surroundings, options, consulted)), consulted: noteInputs(consulted) }
  // An edited file is not among the inputs.
  if (plan.file.size >= WORTH_KEEPING_BYTES && options.transform?.kind !== 'repack') {
    forget()
    kept = { request, plan, expiry: setTimeout(forget, KEPT_MS).unref() }
  }
  return plan
}
