import { RELEASED_V0_EVENT_DISPOSITIONS } from '@deepseek-ai/dsh-session-format-v0-to-v1'
import { asArray, asObject, isObject, type JsonObject } from '#shared/json.ts'
import { dispatchTypes, isSurfaceType } from '../../log/events.ts'
import { isKnownType } from '../../log/inventory.ts'
import { evidenceOf } from '../common/evidence.ts'
import type { Check } from '../rule.ts'

/** The name of a program-made tool call's event in this format, whichever format's name it has. */
export function dispatchTypeIn(type: unknown, version: number): string | undefined {
  const [start, settle] = dispatchTypes(version)
  if (type === dispatchTypes(0)[0] || type === dispatchTypes(3)[0]) return start
  return type === dispatchTypes(0)[1] || type === dispatchTypes(3)[1] ? settle : undefined
}

export function inferMessageType(row: JsonObject, version: number): string | undefined {
  const data = asObject(row.data)
  if (row.surfaceOp === undefined && data.role === undefined && asObject(data.message).role === undefined)
    return undefined
  const message = isObject(data.message) ? data.message : data
  if (message.content === undefined) return undefined
  const { kind } = asObject(message.source)
  const isResult = kind === 'tool' || (message.callId ?? asObject(asArray(message.content)[0]).toolCallId) !== undefined
  if (isResult) return 'tool/result'
  if (message.role === 'assistant' || kind === 'model' || 'provenance' in data) return 'assistant/message'
  if (message.role !== 'system' && message.role !== 'developer') return 'user/message'
  return isSurfaceType(`${message.role}/message`, version) ? `${message.role}/message` : 'user/message'
}

/** Of types with the same members, the one that fits the session's state. */
function chooseByState(check: Check, data: JsonObject, candidates: string[]): string | undefined {
  const { turn, step } = check.state
  if (candidates.includes('step/start')) return step && step === data.step ? 'step/end' : 'step/start'
  if (candidates.includes('compaction/start'))
    return evidenceOf(check).compactionOpen ? 'compaction/end' : 'compaction/start'
  if (candidates.includes('request/context')) return step ? 'request/context' : 'model/selection'
  if (candidates.includes('turn/start') && turn === data.turn && check.version >= 3) return 'workspace/changes'
  return candidates[0]
}

/** Members that later formats added, and that tell nothing about the type. */
const LATER_MEMBERS = ['systemPromptUpdate', 'sessionFormatVersion', 'meta']

function inferByMembers(check: Check, data: JsonObject): string | undefined {
  if (data.inherited !== undefined) return 'session/end-seed'
  if (data.stream !== undefined) return 'assistant/attempt'
  if (data.subCallId !== undefined) return dispatchTypes(check.version)['isError' in data ? 1 : 0]
  if (data.childCreatedAt !== undefined) return 'subagent/catalog'
  if (asObject(asArray(data.targets)[0]).imageIndexes !== undefined) return 'image/offload'
  const members = Object.keys(data).filter((key) => !LATER_MEMBERS.includes(key))
  const candidates = Object.entries(RELEASED_V0_EVENT_DISPOSITIONS).filter(
    ([, { required, optional }]) =>
      required.length > 0 &&
      required.every((key) => members.includes(key)) &&
      members.every((key) => required.includes(key) || optional.includes(key)),
  )
  return chooseByState(
    check,
    data,
    candidates.map(([type]) => type),
  )
}

function inferPackedType(check: Check, data: JsonObject): string {
  if (data.args !== undefined) return 'tool-call-chunks'
  const end = check.ahead(
    (event) => asObject(event.data.chunk).type === 'block-end' && asObject(event.data.chunk).index === data.index,
    ({ type }) => type === 'assistant/message',
  )
  return asObject(asObject(end?.data.chunk).block).type === 'reasoning' ? 'reasoning-chunks' : 'text-chunks'
}

/** The type that a row's shape points to, for one whose own is lost. */
export function inferType(check: Check, row: JsonObject): string | undefined {
  const data = asObject(row.data)
  if (check.version < 2 && row.time0 !== undefined) return inferPackedType(check, data)
  const type = inferMessageType(row, check.version) ?? inferByMembers(check, data)
  return type !== undefined && isKnownType(type, check.version) ? type : undefined
}
