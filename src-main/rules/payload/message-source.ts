import { asObject, isObject, isText, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { pluginSource } from '../../log/events.ts'
import type { Check, Fault } from '../rule.ts'
import type { Role } from './blocks.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { onlyMembers, shortName } from '../common/values.ts'
import { evidenceOf, UNKNOWN, withRoute } from '../common/evidence.ts'
import { extraMemberFault } from './frozen-payload.ts'
import { kindOfPlugin, RELEASED_SOURCE_KINDS, SYSTEM_PROMPT_PLUGIN, thirdPartyOf } from '../common/producers.ts'

interface SourcePlace {
  path: JsonPath
  role: Role
  source: Json | undefined
  /** Finds the source of another copy of the message. */
  copy: () => Json | undefined
}

const PLUGIN_HINTS = ['form', 'sections', 'summary']
const PLUGIN_FORMS: unknown[] = ['instructions', 'catalog', 'snapshot', 'notice', 'relay', 'recall']

function change(check: Check, { path, source }: SourcePlace, mended: JsonObject, fault: Partial<Fault>): void {
  if (mended === source) return
  const hard = check.version === 4 && asObject(source).kind === 'plugin'
  const base: Fault = { code: 'source-kind-invalid', risk: 'low', culprit: thirdPartyOf(source) }
  const refusal = hard ? 'always' : (fault.refusal ?? 'when-read')
  reportEdits(check, { ...base, ...fault, refusal }, editsBetween(source, mended, path))
}

/** A plugin's source as DSH's migration to v4 rewrites it. */
const withOwnKind = ({ plugin, ...rest }: JsonObject): JsonObject => ({
  ...rest,
  kind: kindOfPlugin(isText(plugin) ? plugin : UNKNOWN),
})

function mendModelSource(check: Check, place: SourcePlace): void {
  const source = asObject(place.source)
  const mended = withRoute(check, source.kind === 'model' ? source : { ...source, kind: 'model' })
  change(check, place, mended, { dshSays: 'message must have model source' })
}

function mendSystemSource(check: Check, place: SourcePlace): void {
  const source = asObject(place.source)
  const dshSays = 'message must have system-prompt source'
  if (check.version === 4) {
    const { plugin, ...rest } = source
    if (source.kind !== 'system-prompt') change(check, place, { ...rest, kind: 'system-prompt' }, { dshSays })
    return
  }
  const refusal = source.kind === 'plugin' && isText(source.plugin) ? 'when-read' : 'always'
  change(
    check,
    place,
    { ...source, ...pluginSource(SYSTEM_PROMPT_PLUGIN, 3) },
    { dshSays: refusal === 'always' ? 'system message requires plugin source' : dshSays, refusal },
  )
}

/** With no other copy to go by, the first message of a turn is the person's, and any later one a program's. */
function mendLostKind(check: Check, place: SourcePlace): void {
  const source = asObject(place.source)
  const copy = asObject(place.copy())
  const fault: Partial<Fault> = {
    refusal: place.role === 'developer' ? 'always' : 'when-read',
    dshSays: 'message requires a producer-owned source kind',
  }
  const injected = Object.keys(source).some((key) => !['kind', 'rpcId', 'clientTimeZone'].includes(key))
  if (isText(copy.kind)) change(check, place, structuredClone(copy), fault)
  else if (isText(source.plugin))
    change(check, place, check.version < 4 ? { ...source, kind: 'plugin' } : withOwnKind(source), fault)
  else if (check.version === 4 && isText(source.compactionId)) {
    change(check, place, { ...source, kind: kindOfPlugin('compact') }, fault)
  } else if (injected || place.role === 'developer' || evidenceOf(check).personSpoke) {
    const kept = check.version < 3 ? onlyMembers(source, PLUGIN_HINTS) : source
    change(check, place, { ...kept, ...pluginSource(UNKNOWN, check.version) }, { ...fault, risk: 'medium' })
  } else change(check, place, { ...source, kind: 'user' }, { ...fault, risk: 'medium' })
}

/** `user` would make injected text look typed by a person, so the old kind becomes the name of a plugin. */
function mendRetiredKind(check: Check, place: SourcePlace, kind: string): void {
  const source = asObject(place.source)
  const copy = asObject(place.copy())
  const name = shortName(kind)
  const fault: Fault = {
    code: 'source-kind-retired',
    cause: name,
    refusal: 'when-read',
    risk: 'low',
    dshSays: 'cannot safely transform unclassified message source',
    path: [...place.path, 'kind'],
    params: { kind: name },
    culprit: thirdPartyOf(source),
  }
  // A source that still has the members of one of DSH's own plugins has only lost its kind.
  const plugin = isText(source.plugin) && !thirdPartyOf(source) ? source.plugin : kind
  const allowed = plugin === 'compact' ? [...PLUGIN_HINTS, 'compactionId', 'sourceCommandId'] : PLUGIN_HINTS
  const mended = copy.kind === 'user' ? { ...copy } : { kind: 'plugin', plugin, ...onlyMembers(source, allowed) }
  const { plugin: overwritten, ...rest } = source
  const forReceipt = overwritten === undefined ? [] : [{ path: [...place.path, 'plugin'], value: undefined }]
  reportEdits(check, fault, [...forReceipt, ...editsBetween(rest, mended, place.path)])
}

function mendAgentMessage(check: Check, place: SourcePlace): void {
  const source = asObject(place.source)
  const dshSays = 'agent-message source requires relay form and senderSessionId'
  if (!isText(source.senderSessionId)) {
    change(check, place, pluginSource('agent-message', check.version), { dshSays })
    return
  }
  change(check, place, { ...source, form: 'relay' }, { dshSays })
  for (const key of Object.keys(source).filter((member) => !['kind', 'form', 'senderSessionId'].includes(member))) {
    const fault = { ...extraMemberFault(key), dshSays: `agent-message source has unexpected field ${key}` }
    reportField(check, fault, [...place.path, key], undefined)
  }
}

/** Mends the kind of a message's source, for every role but `tool`. */
export function mendSourceKind(check: Check, place: SourcePlace): void {
  const source = asObject(place.source)
  const { kind, plugin } = source
  if (place.role === 'assistant') mendModelSource(check, place)
  else if (place.role === 'system') mendSystemSource(check, place)
  else if (!isText(kind)) mendLostKind(check, place)
  else if (check.version === 4) {
    if (kind !== 'plugin') return
    change(check, place, withOwnKind(source), { dshSays: 'format v4 message requires a producer-owned source kind' })
  } else if (kind === 'plugin') {
    if (check.version === 3 ? typeof plugin === 'string' : isText(plugin)) return
    const mended = { ...source, plugin: source.compactionId === undefined ? UNKNOWN : 'compact' }
    change(check, place, mended, { dshSays: 'source is not canonical: plugin requires a string' })
  } else if (check.version < 3 && !RELEASED_SOURCE_KINDS.has(kind)) mendRetiredKind(check, place, kind)
  else if (check.version < 3 && kind === 'agent-message') mendAgentMessage(check, place)
}

/** A form must fit the hints beside it. With no form any hint is legal, so none is ever dropped. */
export function mendSourceForm(check: Check, source: Json | undefined, path: JsonPath): void {
  if (!isObject(source) || source.kind !== 'plugin' || source.form === undefined) return
  const { form, sections, summary } = source
  const needed = sections === undefined ? (typeof summary === 'string' ? 'notice' : undefined) : 'snapshot'
  const bare = sections === undefined && summary === undefined
  if (bare && form !== 'notice' && form !== 'snapshot' && PLUGIN_FORMS.includes(form)) return
  const fitting = needed === 'snapshot' && (summary !== undefined || !Array.isArray(sections)) ? undefined : needed
  if (form === fitting) return
  const fault: Fault = {
    code: 'source-form-mismatch',
    refusal: check.version === 3 ? 'always' : 'when-read',
    risk: 'low',
    dshSays: summary === undefined ? 'source sections require snapshot form' : 'source summary requires notice form',
    culprit: thirdPartyOf(source),
  }
  reportField(check, fault, [...path, 'form'], fitting)
}
