import { answerBlockMembers, toolChanges } from '../payload/content.ts'
import { streamRecords } from '../payload/embedded-stream.ts'
import { gatherEvidence } from '../common/evidence.ts'
import { messageShape } from '../payload/message-shape.ts'
import { requestHeader } from '../payload/request-header.ts'
import { toolResultShape } from '../payload/tool-result.ts'
import type { RuleFactory } from '../rule.ts'
import { chunkRows } from './chunks.ts'
import { eventType } from './event-type.ts'
import { legacyShapes } from './legacy-shapes.ts'
import { envelopeMembers } from './members.ts'
import { sourceList } from './sources.ts'
import { surfaceMarker } from './surface-op.ts'

/** What DSH's row decoder refuses, and the payload faults that would mislead the lifecycle rules. */
export const envelopeRules: RuleFactory[] = [
  legacyShapes,
  eventType,
  gatherEvidence,
  envelopeMembers,
  sourceList,
  surfaceMarker,
  chunkRows,
  messageShape(['user/message', 'system/message', 'developer/message', 'agent/inbox/spliced']),
  toolChanges,
  toolResultShape,
  requestHeader,
  answerBlockMembers,
  streamRecords,
]
