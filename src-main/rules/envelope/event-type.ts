import { isText, toText, type Json } from '#shared/json.ts'
import { isPacked, isSurfaceType } from '../../log/events.ts'
import { knownTypes } from '../../log/inventory.ts'
import { shortName } from '../common/values.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { dispatchTypeIn, inferMessageType, inferType } from './infer-type.ts'
import { invalidMembers } from './members.ts'
import { flawOf } from './source-flaws.ts'

const TYPE = ['type']

/** The first parts of DSH's own type names. An unknown type under one of them comes from another build. */
const OWN_FAMILIES = new Set([...knownTypes(4), 'compact/', 'steering/', 'mode/'].map((type) => type.split('/')[0]))

/** An installed DSH can widen only v4's vocabulary; the migrations use frozen lists. */
export function vocabularyOf({ version, surroundings }: Check): ReadonlySet<unknown> {
  return version === 4 ? new Set([...knownTypes(4), ...(surroundings.knownTypes ?? [])]) : knownTypes(version)
}

const differsByLetter = (a: string, b: string): boolean =>
  a.length === b.length && a.split('').filter((letter, at) => letter !== b[at]).length <= 1

function unknownTypeError(type: Json | undefined, { version }: Check, seq: number): string {
  const name = typeof type === 'string' ? JSON.stringify(shortName(type)) : shortName(toText(type))
  if (version >= 2 && type === undefined) return `released v2 row ${seq} lacks required field type`
  if (version >= 2 && typeof type !== 'string') return `released v2 row ${seq} type must be a string`
  if (version === 0) return `format v0 contains unknown historical event type ${name} at seq ${seq}`
  if (version === 2) return `format v2 to v3 cannot safely transform unclassified event ${name.slice(1, -1)}`
  if (version < 4) return `format v${version} contains unknown event type ${name} at seq ${seq}`
  return `contains event type ${name} (seq ${seq}) unknown to this harness and not marked ignorable`
}

/** A name such as `plugin/state` is deliberate. It is overruled only to save a message, or when one letter is off. */
function intendedType(check: Check, { value }: Event): string | undefined {
  const { type } = value
  const inferred = inferType(check, value)
  if (!isText(type) || !/[/:]/.test(type)) return inferred
  if (inferred !== undefined && differsByLetter(type, inferred)) return inferred
  const placesMessage = value.surfaceOp !== undefined && (check.version < 3 || OWN_FAMILIES.has(type.split('/')[0]))
  return dispatchTypeIn(type, check.version) ?? (placesMessage ? inferMessageType(value, check.version) : undefined)
}

/** DSH's decoder judges a row before anything asks for its type. The later rules never see one that is removed here. */
function failsDecoding({ value, ref }: Event, version: number): boolean {
  const flaw = value.sourceEventSeqs === undefined ? undefined : flawOf(value.sourceEventSeqs, ref.seq)
  if (version < 2) return flaw?.encoding === true
  return (
    typeof value.type !== 'string' || value.data === undefined || invalidMembers(value).length > 0 || flaw !== undefined
  )
}

function mendType(check: Check, event: Event): void {
  const { version } = check
  const { type } = event.value
  const retired = version >= 3 && dispatchTypeIn(type, version) !== undefined
  const base = {
    refusal: retired ? 'always' : failsDecoding(event, version) ? 'deferred' : 'when-read',
    dshSays: unknownTypeError(type, check, event.ref.seq),
    path: TYPE,
  } as const
  const intended = intendedType(check, event)
  // The message type of another format names a speaker, whom the repair changes or silences.
  const spoken = type === 'steering/message' || (isText(type) && isSurfaceType(type, 4))
  if (intended !== undefined) {
    const certain = isSurfaceType(intended, version) || isPacked(intended)
    const fault: Fault = { ...base, code: 'event-type-garbled', risk: certain ? 'low' : 'medium', spreads: true }
    const sameSpeaker = !spoken || (type === 'steering/message' && intended === 'user/message')
    const terms: Fault = sameSpeaker ? fault : { ...fault, risk: 'medium', declares: 'reworded' }
    check.report({ ...terms, params: { type: intended } }).set(TYPE, intended)
    return
  }
  if (!isText(type)) {
    check.report({ ...base, code: 'event-type-garbled', risk: 'medium' }).remove()
    return
  }
  const name = shortName(type)
  const [family = ''] = name.replace(/^plugin:/, '').split(/\/(?=[^/]*$)/)
  const culprit = OWN_FAMILIES.has(family) || family === name ? undefined : family
  const mend = check.report({
    ...base,
    code: 'unknown-event-type',
    cause: name,
    risk: 'medium',
    params: { type: name },
    culprit,
    ...(spoken && version < 3 && { risk: 'high', declares: 'set-aside' }),
  })
  // Before v3 the migration refuses an unknown type even when it is marked.
  if (version < 3) mend.remove()
  else mend.set(['ignorable'], true)
}

export const eventType: RuleFactory = (check): Rule | undefined => {
  const known = vocabularyOf(check)
  return {
    inspect(event): void {
      const { type, ignorable } = event.value
      if (known.has(type) || (check.version >= 3 && ignorable === true && typeof type === 'string')) return
      mendType(check, event)
    },
  }
}
