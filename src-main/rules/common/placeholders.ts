import { isText, type Json, type JsonObject } from '#shared/json.ts'
import { textBlock } from '../../log/events.ts'
import { SYSTEM_PROMPT_PLUGIN } from './producers.ts'
import type { Check } from '../rule.ts'
import type { PendingCall } from '../state.ts'

/** Begins the id of every message that a repair makes up, other than DSH's own closers. */
export const INVENTED_ID = 'workbench-repair-'
export const UNKNOWN_TOOL = 'unknown_tool'

// DSH's own closers. Its loader compares the not-started text character for character.
export const NOT_STARTED = {
  error: { name: 'ToolNotStartedError', code: 'TOOL_NOT_STARTED' },
  text: 'The tool call was interrupted before the Harness recorded it as started. Retry it if it is still needed.',
}
const OUTCOME_UNKNOWN = {
  error: { name: 'ToolOutcomeUnknownError', code: 'TOOL_OUTCOME_UNKNOWN' },
  text: 'The tool call was interrupted after it was recorded, but no result was durably recorded. Its outcome is unknown. Decide whether to retry from the tool semantics: retry only if the operation is read-only or idempotent; if it may have side effects, first verify external state or ask the user. Do not retry blindly.',
}

/** A closer's message id is this and a number. */
export const closerIdPrefix = (callId: string): string => `interrupted-tool-result-${callId}-`

export function closingResult({ state, version }: Check, { id, callSeq }: PendingCall, nearSeq: number): JsonObject {
  const { error, text } = callSeq === undefined ? NOT_STARTED : OUTCOME_UNKNOWN
  const result = { toolCallId: id, isError: true, content: [textBlock(text)] }
  const message = {
    id: `${closerIdPrefix(id)}${Math.max(nearSeq, 0)}`,
    source: { kind: 'tool', callId: id },
    ...(version >= 4 ? { role: 'tool', ...result } : { role: 'user', content: [{ type: 'tool-result', ...result }] }),
  }
  return {
    type: 'tool/result',
    data: { turn: state.turn, step: state.step, message, error: { ...error } },
    surfaceOp: 'append',
    ...(callSeq !== undefined && { sourceEventSeqs: [callSeq] }),
  }
}

export const callRow = ({ state }: Check, call: PendingCall): JsonObject => ({
  type: 'tool/call',
  data: { turn: state.turn, step: state.step, callId: call.id, name: call.name, arguments: call.arguments },
})

function modelSource({ state: { route } }: Check): JsonObject {
  const named = (value: Json | undefined): string => (isText(value) ? value : 'unknown')
  return { kind: 'model', provider: named(route.provider), model: named(route.model) }
}

/** An assistant message that claims no stream. `tag` keeps its id apart from others made in the same step. */
export function assistantRow(check: Check, tag: string, content: Json[]): JsonObject {
  const { turn, step, attempt } = check.state
  const message = { id: `${INVENTED_ID}${turn}-${step}-${tag}`, role: 'assistant', content, source: modelSource(check) }
  return {
    type: 'assistant/message',
    data: { turn, step, message, ...(check.version >= 2 && { stream: [] }) },
    surfaceOp: 'append',
    ...(attempt && { sourceEventSeqs: [] }),
  }
}

/** An empty system prompt, as DSH's own migration puts at the head of the surface. */
export function systemHeadRow(version: number, turn: number, step: number): JsonObject {
  const source = version >= 4 ? { kind: 'system-prompt' } : { kind: 'plugin', plugin: SYSTEM_PROMPT_PLUGIN }
  const message = { id: `${INVENTED_ID}system-head`, role: 'system', source, content: [] }
  return { type: 'system/message', data: { turn, step, message }, surfaceOp: 'append' }
}
