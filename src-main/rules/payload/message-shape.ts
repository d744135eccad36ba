import { asArray, asObject, isCount, isObject, isText, valueAt } from '#shared/json.ts'
import type { Json, JsonObject, JsonPath } from '#shared/json.ts'
import { isSurfaceType, pluginSource, textBlock } from '../../log/events.ts'
import { messageListKey, messageSlots } from '../../log/messages.ts'
import type { Check, Event, Fault, Refusal, Rule, RuleFactory } from '../rule.ts'
import type { Role } from './blocks.ts'
import { mendContent } from './content.ts'
import { editsBetween, reportEdits, reportField, type FieldEdit } from '../common/edits.ts'
import { evidenceOf, UNKNOWN } from '../common/evidence.ts'
import { sameMessage } from '../common/inbox.ts'
import { newMessageId } from '../common/message-id.ts'
import { mendSourceForm, mendSourceKind } from './message-source.ts'
import { thirdPartyOf } from '../common/producers.ts'

const GENERATED_ID = 'v2-to-v3-system-'

const ROLES = new Map<string, Role>([
  ['assistant/message', 'assistant'],
  ['system/message', 'system'],
  ['developer/message', 'developer'],
])

/** DSH checks system and developer messages on every line, even past a row that it has given up at. */
const refusalFor = (role: Role): Refusal => (role === 'system' || role === 'developer' ? 'always' : 'when-read')

/** The other copy of a message that passes through the inbox, and where it lies if that is an earlier row. */
function copyOf(check: Check, event: Event, message: JsonObject): { message: JsonObject } & Partial<FieldEdit> {
  if (event.type === 'user/message') return evidenceOf(check).inbox.copyOf(message) ?? { message: {} }
  if (event.type !== 'agent/inbox/spliced') return { message: {} }
  const { pending, claimed } = evidenceOf(check).inbox
  const taken = new Set([...pending, ...claimed].map((waiting) => waiting.message.id))
  const next = check.ahead(
    ({ type, data }) => type === 'user/message' && sameMessage(data, message) && !taken.has(data.id),
  )
  return { message: next?.data ?? {} }
}

/** Lifts a message that was stored one level too high or too low. */
function mendNesting(check: Check, event: Event, role: Role): void {
  const { data, type } = event
  const fault: Fault = { code: 'message-shape-invalid', refusal: refusalFor(role), risk: 'low', spreads: true }
  if (type === 'user/message') {
    if (data.content !== undefined || !isObject(data.message)) return
    reportField(check, { ...fault, dshSays: 'lacks an identified message' }, ['data'], data.message)
  } else if (!isObject(data.message)) {
    const { content = data.message, ...rest } = data
    const message = content === undefined ? {} : { content }
    reportEdits(
      check,
      { ...fault, dshSays: `${type} requires a message` },
      editsBetween(data, { ...rest, message }, ['data']),
    )
  }
}

/** Makes the list of an inbox splice or a title request one of objects. */
function mendList(check: Check, event: Event, key: string): void {
  const list = event.data[key]
  if (Array.isArray(list) && list.every(isObject)) return
  const messages = (Array.isArray(list) ? list : [list ?? null]).flatMap((item): Json[] => {
    if (isObject(item)) return Array.isArray(list) || item.content !== undefined ? [item] : []
    const queuedText = Array.isArray(list) && isText(item)
    return queuedText ? [{ content: [textBlock(item)], source: pluginSource(UNKNOWN, check.version) }] : []
  })
  const code = key === 'inserted' ? 'inbox-splice-invalid' : 'message-shape-invalid'
  const fault: Fault = { code, refusal: 'when-read', risk: 'medium', spreads: true }
  const identified = messages.map((message, index) =>
    asArray(list).includes(message)
      ? message
      : { id: newMessageId(check, event, [index]), role: 'user', ...asObject(message) },
  )
  reportField(
    check,
    { ...fault, dshSays: `${event.type} requires message ${Array.isArray(list) ? 'objects' : 'array'}` },
    ['data', key],
    identified,
  )
}

function mendIdentity(check: Check, event: Event, slot: JsonPath, role: Role): void {
  const message = asObject(valueAt(event.value, slot))
  const listed = !isSurfaceType(event.type, check.version)
  // From v3 on, DSH reads a queued message's id and role only when it hands the message over.
  const unchecked = listed && check.version >= 3
  const culprit = (): string | undefined => thirdPartyOf(message.source)
  if (!unchecked && !isText(message.id)) {
    const copy = copyOf(check, event, message)
    const id = isText(copy.message.id) ? copy.message.id : newMessageId(check, event, slot)
    const edits: FieldEdit[] = [{ path: [...slot, 'id'], value: id }]
    if (copy.path && copy.message.id !== id) edits.push({ path: [...copy.path, 'id'], value: id, row: copy.row })
    const code = listed && message.role === undefined ? 'legacy-member-missing' : 'message-id-missing'
    const dshSays = check.version < 3 ? 'lacks required member "id"' : 'lacks an identified message'
    const spreads = message.role === undefined
    reportEdits(check, { code, refusal: refusalFor(role), risk: 'low', dshSays, culprit: culprit(), spreads }, edits)
  }
  const strayDeveloper = check.version >= 3 && message.role === 'developer' && role !== 'developer'
  if (message.role === role || (unchecked && !strayDeveloper)) return
  const fault: Fault = {
    code: listed && message.role === undefined ? 'legacy-member-missing' : 'message-shape-invalid',
    refusal: strayDeveloper && check.version === 4 ? 'always' : refusalFor(role),
    risk: 'low',
    dshSays: role === 'system' ? 'system role' : `message must have role "${role}"`,
    culprit: culprit(),
  }
  reportField(check, fault, [...slot, 'role'], role)
}

/** A log taken back from v3 by hand still has the ids that the migration to v3 will make again. */
function mendGeneratedId(check: Check, id: Json | undefined, slot: JsonPath): void {
  if (check.version > 2 || !isText(id) || !id.startsWith(GENERATED_ID)) return
  const dshSays = 'source message id collides with a generated system message id'
  const fault: Fault = { code: 'message-shape-invalid', refusal: 'when-read', risk: 'low', dshSays }
  reportField(check, fault, [...slot, 'id'], id.replace(GENERATED_ID, 'repaired-'))
}

function contentError(version: number, content: Json | undefined): string {
  if (version === 4) return 'message has invalid content'
  if (!Array.isArray(content)) return 'content must be an array'
  return version === 3 ? 'requires content blocks with string type tags' : 'unclassified message content kind'
}

function mendMessage(check: Check, event: Event, slot: JsonPath, role: Role): void {
  const { version } = check
  mendIdentity(check, event, slot, role)
  const message = (): JsonObject => asObject(valueAt(event.value, slot))
  mendGeneratedId(check, message().id, slot)
  const copy = (key: string) => (): Json | undefined => copyOf(check, event, message()).message[key]
  const path = [...slot, 'source']
  const { source } = message()
  mendSourceKind(check, { path, role, source, copy: copy('source') })
  if (version < 3 || role === 'system') mendSourceForm(check, message().source, path)
  const lenient = version === 4 && !isSurfaceType(event.type, version)
  const hard = version === 4 && role !== 'assistant' && Array.isArray(message().content)
  const fault: Fault = {
    code: 'message-content-invalid',
    refusal: hard ? 'always' : refusalFor(role),
    dshSays: contentError(version, message().content),
  }
  mendContent(check, event, { path: [...slot, 'content'], role, lenient, copy: copy('content') }, fault)
}

/** A system or developer message whose numbers are not even positive fails a check that DSH makes on every line. */
function mendStepNumbers(check: Check, { type, data }: Event): void {
  for (const key of ['turn', 'step'] as const) {
    if (isCount(data[key]) && data[key] > 0) continue
    const dshSays = `${type} ${key} must be positive`
    const fault: Fault = { code: 'row-field-invalid', refusal: 'always', risk: 'low', dshSays, spreads: true }
    reportField(check, fault, ['data', key], check.state[key] || 1)
  }
}

/** The id, role, source and content of the messages in events of these types. Tool results have their own rule. */
export const messageShape =
  (types: string[]): RuleFactory =>
  (check): Rule => ({
    types: types.filter((type) => isSurfaceType(type, check.version) || messageListKey(type)),
    inspect(event): void {
      const role = ROLES.get(event.type) ?? 'user'
      const listKey = messageListKey(event.type)
      if (!isObject(event.value.data)) return
      if (role === 'system' || role === 'developer') mendStepNumbers(check, event)
      if (listKey) mendList(check, event, listKey)
      else mendNesting(check, event, role)
      for (const slot of messageSlots(event.value, check.version)) mendMessage(check, event, slot, role)
    },
  })
