import type { RuleFactory } from '../rule.ts'
import { looseContent } from './content.ts'
import { descriptorVersion } from './descriptor.ts'
import { streamAgreement } from './embedded-stream.ts'
import { frozenPayload } from './frozen-payload.ts'
import { messageShape } from './message-shape.ts'
import { requestContext } from './request-header.ts'
import { streamedCalls, streamedUsage } from './stream-evidence.ts'
import { notStartedId } from './tool-result.ts'
import { turnEndReason } from './turn-end.ts'

/** What DSH still refuses in a row once the lifecycle rules have restored what the rest of the log can tell. */
export const payloadRules: RuleFactory[] = [
  streamedCalls,
  messageShape(['assistant/message', 'session/title-llm-request']),
  streamedUsage,
  notStartedId,
  looseContent,
  requestContext,
  turnEndReason,
  descriptorVersion,
  frozenPayload,
  streamAgreement,
]
