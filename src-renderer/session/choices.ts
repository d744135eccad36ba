import type { Finding } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import { findingText } from '../i18n.ts'

/** An error is repaired unless it is switched off, and advice only when it is switched on. */
export const isWanted = ({ id, severity }: Finding, options: PlanOptions): boolean =>
  severity === 'error' ? !options.skip?.includes(id) : !!options.accept?.includes(id)

export function toggleWanted({ id, severity }: Finding, options: PlanOptions): PlanOptions {
  const list = severity === 'error' ? 'skip' : 'accept'
  return { ...options, [list]: [...new Set(options[list]).symmetricDifference(new Set([id]))] }
}

export const choiceOf = ({ id, choices }: Finding, options: PlanOptions): string | undefined =>
  options.choices?.[id] ?? choices?.[0]

/** The catalogue describes the default repair, so another choice is told by its own label. */
export function repairText(finding: Finding, options: PlanOptions): string {
  const { repair, choices } = findingText(finding)
  const choice = choiceOf(finding, options)
  return choice === finding.choices?.[0] ? repair : (choices?.[choice!] ?? repair)
}

export const withChoice = ({ id }: Finding, options: PlanOptions, choice: string): PlanOptions => ({
  ...options,
  choices: { ...options.choices, [id]: choice },
})
