import { assertReleasedEventPayload, assertReleasedPayloadSemantics } from '@deepseek-ai/dsh-session-format-v0-to-v1'
import {
  asArray,
  asObject,
  isCount,
  isObject,
  isText,
  memberCount,
  valueAt,
  type Json,
  type JsonObject,
} from '#shared/json.ts'
import { looseBlockLists, messageSlots } from '../../log/messages.ts'

type ReleasedEvent = Parameters<typeof assertReleasedEventPayload>[0]
type Test = (value: Json | undefined) => boolean
/** A member whose test accepts `undefined` is optional. */
type Members = Record<string, Test | undefined>

export const RELEASED_BLOCK_MEMBERS = new Map<unknown, string[]>([
  ['text', ['type', 'text']],
  ['reasoning', ['type', 'text']],
  ['image', ['type', 'attachment']],
  ['file', ['type', 'attachment']],
  ['tool-call', ['type', 'id', 'name', 'arguments']],
])

const isString: Test = (value) => typeof value === 'string'
const isPresent: Test = (value) => value !== undefined
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value)

const FILE_ATTACHMENT: Members = { attachmentId: isText, name: isString, bytes: isCount }
const FEEDBACK_ITEM: Members = {
  ...{ messageId: isString, version: isString, createdAt: isCount, updatedAt: isCount, note: optional(isString) },
  rating: (value) => value === 'positive' || value === 'negative',
}

/** Checks an exact object that the published validator does not cover, and complains in its words. */
function assertMembers(value: Json | undefined, label: string, members: Members): void {
  if (!isObject(value)) throw new Error(`${label} must be an object`)
  const extra = Object.keys(value).find((key) => !Object.hasOwn(members, key))
  if (extra !== undefined) throw new Error(`${label} has unexpected member ${JSON.stringify(extra)}`)
  for (const [key, test] of Object.entries(members)) {
    if (!test?.(value[key])) throw new Error(`${label} ${key} is not valid`)
  }
}

function assertFileBlocks(blocks: Json | undefined, label: string): void {
  for (const item of asArray(blocks)) {
    const block = asObject(item)
    if (block.type === 'tool-result') assertFileBlocks(block.content, label)
    if (block.type !== 'file') continue
    assertMembers(block, label, { type: isText, attachment: isObject })
    assertMembers(block.attachment, `${label} file attachment`, FILE_ATTACHMENT)
  }
}

const released = (type: string, seq: number, data: JsonObject): ReleasedEvent =>
  ({ type, seq, time: 0, data }) as ReleasedEvent

/** What v2 added to the inventory that the published validator knows. Returns whether that was the whole check. */
function assertV2Members(type: string, seq: number, data: JsonObject): boolean {
  const label = `${type} ${seq} data`
  const step = { turn: isCount, step: isCount, stream: isPresent }
  if (type === 'assistant/attempt') assertMembers(data, label, step)
  else if (type === 'session/end-seed') assertMembers(data, label, { inherited: optional((value) => value === true) })
  else if (type === 'feedback/message-delete') assertMembers(data, label, { sessionId: isString, messageId: isString })
  else if (type === 'feedback/message-put') {
    assertMembers(data, label, { sessionId: isString, item: isObject })
    assertMembers(data.item, `${label} item`, FEEDBACK_ITEM)
  } else if (type === 'session-log-deepseek/delivery-accepted') {
    assertMembers(data, label, { sessionId: isPresent, throughSeq: isPresent, sessionFormatVersion: optional(isCount) })
  } else if (type === 'assistant/message') {
    assertMembers(data, label, { ...step, message: isPresent, usage: () => true, interrupted: () => true })
    assertReleasedPayloadSemantics(released(type, seq, data), 2)
  } else return false
  return true
}

/** v3 holds a system message to the frozen rules for a user message. */
function assertSystemMessage(data: JsonObject): void {
  assertMembers(data, 'system/message data', { turn: isCount, step: isCount, message: isObject })
  const message = asObject(data.message)
  assertMembers(message, 'system message', { id: isText, role: isText, source: isObject, content: isPresent })
  assertReleasedPayloadSemantics(released('user/message', 0, { ...message, role: 'user' }), 3)
}

/** Throws when the frozen payload rules of v0 to v2 refuse this `data`. */
export function assertReleased(type: string, seq: number, data: JsonObject, version: number): void {
  if (type === 'system/message') {
    assertSystemMessage(data)
    return
  }
  if (version !== 2 || !assertV2Members(type, seq, data))
    assertReleasedEventPayload(released(type, seq, data), version as 0 | 1)
  const event = { type, data }
  for (const slot of messageSlots(event, version)) assertFileBlocks(asObject(valueAt(event, slot)).content, type)
  for (const path of looseBlockLists(event, version)) assertFileBlocks(valueAt(event, path), type)
}

/** What those rules say against this `data`, if anything. */
export function refusalOf(type: string, seq: number, data: JsonObject, version: number): string | undefined {
  try {
    assertReleased(type, seq, data, version)
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

/** Whether one block passes every migration from v2 up. */
export function isReleasedBlock(value: Json | undefined): boolean {
  const block = asObject(value)
  if (block.type === 'text' || block.type === 'reasoning') return isString(block.text) && memberCount(block) === 2
  const message = { id: 'probe', role: 'user', source: { kind: 'user' }, content: [block] }
  return RELEASED_BLOCK_MEMBERS.has(block.type) && refusalOf('user/message', 0, message, 2) === undefined
}
