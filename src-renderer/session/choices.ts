import type { Finding } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'

/** An error is repaired unless it is switched off, and advice only when it is switched on. */
export const isWanted = ({ id, severity }: Finding, options: PlanOptions): boolean =>
  severity === 'error' ? !options.skip?.includes(id) : !!options.accept?.includes(id)

export function toggleWanted({ id, severity }: Finding, options: PlanOptions): PlanOptions {
  const list = severity === 'error' ? 'skip' : 'accept'
  return { ...options, [list]: [...new Set(options[list]).symmetricDifference(new Set([id]))] }
}

export const withChoice = ({ id }: Finding, options: PlanOptions, choice: string): PlanOptions => ({
  ...options,
  choices: { ...options.choices, [id]: choice },
})

export const bySeverity = (a: Finding, b: Finding): number =>
  Number(a.severity === 'advice') - Number(b.severity === 'advice')

export const errorsFirst = (findings: Finding[]): Finding[] => findings.toSorted(bySeverity)
