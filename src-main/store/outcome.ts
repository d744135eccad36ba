import { WorkbenchError, type FailureCode } from '#shared/failures/index.ts'
import { exceeds, type Risk } from '#shared/findings.ts'
import type { RepairOutcome } from '#shared/plans.ts'
import { diskFailure } from './durable.ts'
import { UnsettledError } from './transaction.ts'

/** Reasons not to begin, as opposed to things that went wrong. */
const SKIPS: FailureCode[] = [
  'nothing-to-repair',
  'not-publishable',
  'needs-consent',
  'session-busy',
  'recently-written',
  'old-dsh-running',
  'dsh-running',
  'sqlite-takeover',
  'store-first',
  'too-new',
  'cancelled',
]

export function assertConsent(risk: Risk, maxRisk: Risk): void {
  if (exceeds(risk, maxRisk)) throw new WorkbenchError('needs-consent', { risk })
}

export function outcomeOf(error: unknown, subject: { path: string; id?: string }): RepairOutcome {
  const reason = diskFailure(error)
  if (SKIPS.includes(reason.code)) return { ...subject, status: 'skipped', reason }
  return { ...subject, status: 'failed', reason, originalUntouched: !(error instanceof UnsettledError) }
}
