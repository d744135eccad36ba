import { formatPath, isObject, type JsonObject } from '#shared/json.ts'
import { isSurfaceType, messageOf } from '../../log/events.ts'
import { knownTypes } from '../../log/inventory.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { survives } from './blocks.ts'
import type { Complaint } from './complaint.ts'
import { conform } from './conform.ts'
import { editsBetween, reportEdits } from '../common/edits.ts'
import { shortName } from '../common/values.ts'
import { thirdPartyOf } from '../common/producers.ts'
import { assertReleased, refusalOf } from '../common/released.ts'

/** Members that old builds wrote and nothing reads back. A provider may need any other, such as a signature. */
const INERT_MEMBERS = ['origin', 'editor', 'tier']

/** A made-up value in one of these would switch a setting or put words in someone's mouth. */
const NEVER_GUESSED = /^(permission|model|agent-preset|plan|schedule|feedback)\/|model-selection-policy$/

const REFERRING_TYPES = /^(compaction\/(summary|prune)|session\/title|command\/done|session-log-deepseek)/

export function extraMemberFault(member: string): Fault {
  const name = shortName(member)
  const risk = INERT_MEMBERS.includes(member) ? 'low' : 'medium'
  return { code: 'legacy-extra-member', cause: name, refusal: 'when-read', risk, params: { member: name } }
}

/** Other rules have judged the references, and may have pointed them at rows that have no number yet. */
function withSoundReferences({ type, data }: Event): JsonObject {
  if (!REFERRING_TYPES.test(type)) return data
  const sound = { ...data }
  for (const key of ['sourceEventSeq', 'throughSeq']) if (key in data) sound[key] = 0
  for (const key of ['shadowedSeqs', 'messageSeqs']) if (key in data) sound[key] = [0]
  if (isObject(data.shadowedRange)) sound.shadowedRange = { ...data.shadowedRange, start: 0, end: 0 }
  return sound
}

function faultOf(type: string, { kind, path }: Complaint): Fault {
  if (type === 'turn/end' && path[0] === 'reason') return { code: 'turn-end-reason-invalid', risk: 'medium' }
  if (kind === 'extra') return extraMemberFault(String(path.at(-1)))
  if (type === 'subagent/descriptor') return { code: 'descriptor-invalid', risk: 'medium' }
  if (path[0] === 'usage') return { code: 'settlement-fields-invalid', risk: 'low' }
  return { code: kind === 'missing' ? 'legacy-member-missing' : 'row-field-invalid', risk: 'medium' }
}

function mendPayload(check: Check, event: Event, data: JsonObject): void {
  const { type } = event
  const { version } = check
  const validate = (candidate: JsonObject): void => assertReleased(type, Math.max(event.ref.seq, 1), candidate, version)
  const { data: mended, complaints } = conform(data, validate, !NEVER_GUESSED.test(type))
  const [first] = complaints
  if (!first) return
  const path = ['data', ...first.path]
  const named = faultOf(type, first)
  const fault: Fault = {
    ...named,
    refusal: version === 3 ? 'always' : 'when-read',
    risk: complaints.every((complaint) => faultOf(type, complaint).risk === 'low') ? 'low' : 'medium',
    dshSays: first.message,
    path,
    params: { field: formatPath(path), ...named.params },
    culprit: thirdPartyOf(messageOf(event.value).source),
  }
  const intact =
    !isSurfaceType(type, version) || survives([data, data.message ?? null], mended && [mended, mended.message ?? null])
  if (mended)
    reportEdits(
      check,
      intact ? fault : { ...fault, risk: 'medium', declares: 'reworded' },
      editsBetween(data, mended, ['data']),
    )
  else if (isSurfaceType(type, version)) check.report({ ...fault, risk: 'high', declares: 'set-aside' }).remove()
  else check.report({ ...fault, risk: 'medium' }).remove()
}

/** The last resort for v0 to v2, whose every member DSH checks against a frozen list, and for v3's system messages. */
export const frozenPayload: RuleFactory = (check): Rule | undefined => {
  if (check.version > 3) return undefined
  const frozen = [...knownTypes(check.version)].filter((type) => type !== 'assistant/chunk')
  return {
    types: check.version === 3 ? ['system/message'] : frozen,
    inspect(event): void {
      const data = withSoundReferences(event)
      if (refusalOf(event.type, 1, data, check.version) !== undefined) mendPayload(check, event, data)
    },
  }
}
