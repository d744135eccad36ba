import { envelopeRules } from './envelope/index.ts'
import { attemptAgreement, attemptProvenance } from './lifecycle/attempts.ts'
import { calls } from './lifecycle/calls.ts'
import { childCatalog } from './lifecycle/child-catalog.ts'
import { commands } from './lifecycle/commands.ts'
import { delivery } from './lifecycle/delivery.ts'
import { dispatches } from './lifecycle/dispatches.ts'
import { lostContent } from './lifecycle/lost-content.ts'
import { nesting } from './lifecycle/nesting.ts'
import { retries } from './lifecycle/retries.ts'
import { seed } from './lifecycle/seed.ts'
import { payloadRules } from './payload/index.ts'
import type { RuleFactory } from './rule.ts'
import { citations } from './surface/citations.ts'
import { compaction } from './surface/compaction.ts'
import { declarations } from './surface/declarations.ts'
import { offloads } from './surface/offloads.ts'
import { replacements } from './surface/replacements.ts'
import { resultRewrites } from './surface/result-rewrites.ts'
import { titles } from './surface/titles.ts'
import { wellnessRules } from './wellness/index.ts'

/** Each row meets the rules in this order, and each rule sees it as the earlier ones left it. */
export interface RuleSet {
  /** What DSH's row decoder checks. These go on past a break in the sequence. */
  envelope: RuleFactory[]
  /** The rest of what decides whether DSH opens the log. */
  loader: RuleFactory[]
  /** What opens, but is not well. */
  wellness: RuleFactory[]
}

export const builtInRules: RuleSet = {
  envelope: envelopeRules,
  loader: [
    citations,
    resultRewrites,
    replacements,
    nesting,
    lostContent,
    attemptProvenance,
    calls,
    compaction,
    dispatches,
    retries,
    commands,
    titles,
    declarations,
    offloads,
    seed,
    delivery,
    childCatalog,
    ...payloadRules,
    attemptAgreement,
  ],
  wellness: wellnessRules,
}
