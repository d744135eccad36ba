import type { RuleFactory } from '../rule.ts'
import { attachments } from './attachments.ts'
import { deadToolLoop, degenerateOutput, foldingPlugin, turnWithoutWork } from './behaviour.ts'
import { contentRisk, contextOverflow, uploadBacklog } from './failed-requests.ts'
import { reusedIds } from './identities.ts'
import { inboxAfterGap, inboxSplices } from './inbox.ts'
import { catalogMembers, childDescriptor, shadowPrice } from './projections.ts'
import { cutOffArguments, emptyBlocks, unsupportedContent } from './provider-content.ts'
import { flatReplayState } from './replay-state.ts'
import { historySize, missingParent, missingPreset } from './session.ts'
import { loneSurrogates } from './surrogates.ts'
import { wireOrder } from './wire-order.ts'
import { wirePairs } from './wire-pairs.ts'

/** What is wrong with a log that DSH opens: errors that blank the view or fail every request, and then advice. */
export const wellnessRules: RuleFactory[] = [
  inboxAfterGap,
  loneSurrogates,
  inboxSplices,
  reusedIds,
  shadowPrice,
  catalogMembers,
  childDescriptor,
  wirePairs,
  wireOrder,
  attachments,
  flatReplayState,
  emptyBlocks,
  cutOffArguments,
  unsupportedContent,
  contentRisk,
  contextOverflow,
  uploadBacklog,
  deadToolLoop,
  degenerateOutput,
  turnWithoutWork,
  foldingPlugin,
  historySize,
  missingPreset,
  missingParent,
]
