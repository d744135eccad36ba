import { asArray, asObject, isObject, isText, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import type { Check, Event, Fault, Refusal, Rule, RuleFactory } from '../rule.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { evidenceOf, withRoute } from '../common/evidence.ts'

const HEADER = ['data', 'header']
const REASONS: unknown[] = ['initial', 'resume', 'change', 'series']

const fault = (dshSays: string, refusal: Refusal = 'when-read'): Fault => ({
  code: 'request-header-invalid',
  refusal,
  risk: 'low',
  dshSays,
})

/** v3's row decoder rejects an empty optional member; the migration to v3 removes it. */
function mendEmpty(check: Check, path: JsonPath): void {
  if (check.version < 3) return
  const refusal = check.version === 3 ? 'deferred' : 'when-read'
  reportField(check, fault('empty optional header fields must be omitted', refusal), path, undefined)
}

function mendConfig(check: Check, header: JsonObject): void {
  const config = { ...withRoute(check, asObject(header.config)) }
  const lost: Fault = {
    ...fault(isObject(header.config) ? 'lacks provider/model' : 'request config requires an object'),
    risk: 'medium',
  }
  reportEdits(check, lost, editsBetween(header.config, config, [...HEADER, 'config']))
  if (config.reasoningEffort === undefined || isText(config.reasoningEffort)) return
  reportField(check, fault('has an invalid reasoningEffort'), [...HEADER, 'config', 'reasoningEffort'], undefined)
}

function mendDefaults(check: Check, { adapterDefaults, config }: JsonObject): void {
  if (adapterDefaults === undefined) return
  const path = [...HEADER, 'adapterDefaults']
  const entries = Object.entries(asObject(adapterDefaults))
  const kept = entries.filter(
    ([key, mark]) => (key === 'reasoningEffort' || key === 'maxTokens') && mark === true && key in asObject(config),
  )
  if (isObject(adapterDefaults) && entries.length === 0) mendEmpty(check, path)
  else {
    const mended = kept.length > 0 ? Object.fromEntries(kept) : undefined
    reportEdits(check, fault('has invalid adapterDefaults'), editsBetween(adapterDefaults, mended, path))
  }
}

function mendTools(check: Check, tools: Json | undefined): void {
  if (Array.isArray(tools) && tools.length === 0) mendEmpty(check, [...HEADER, 'tools'])
  if (check.version < 3) return
  asArray(tools).forEach((tool, index) => {
    const { deferLoading } = asObject(tool)
    if (deferLoading === undefined || (deferLoading === true && check.version === 4)) return
    const refused =
      check.version === 4
        ? fault('tool deferLoading must be true when present', 'always')
        : fault('contains deferLoading, which is only defined in V4')
    reportField(check, refused, [...HEADER, 'tools', index, 'deferLoading'], undefined)
  })
}

function mendReason(check: Check, { reason, startsSeries }: JsonObject): void {
  if (!REASONS.includes(reason)) {
    const dshSays = reason === 'fallback' ? 'unsupported request/header reason "fallback"' : 'has an invalid reason'
    reportField(check, fault(dshSays), ['data', 'reason'], evidenceOf(check).request ? 'change' : 'initial')
  }
  if (startsSeries === undefined || startsSeries === true) return
  reportField(check, fault('has an invalid startsSeries marker'), ['data', 'startsSeries'], undefined)
}

function inspectHeader(check: Check, event: Event): void {
  const header = (): JsonObject => asObject(event.data.header)
  if (!isObject(event.data.header)) {
    const refusal = check.version < 3 ? 'when-read' : 'always'
    const lost: Fault = { ...fault('requires data and header objects', refusal), risk: 'medium', spreads: true }
    const { config, ...rest } = structuredClone(evidenceOf(check).request ?? {})
    reportField(check, lost, HEADER, { ...rest, config: { ...asObject(config), ...withRoute(check, {}) } })
  }
  if (check.version >= 3 && header().system !== undefined) {
    const retired: Fault = { ...fault('rejects retired header.system', 'always'), risk: 'medium' }
    reportField(check, retired, [...HEADER, 'system'], undefined)
  }
  mendTools(check, header().tools)
  mendConfig(check, header())
  mendDefaults(check, header())
  mendReason(check, event.data)
}

export const requestHeader: RuleFactory = (check): Rule => ({
  types: ['request/header'],
  inspect: (event) => inspectHeader(check, event),
})

/** Before v3 this row must name its route, which the request beside it also names. */
export const requestContext: RuleFactory = (check): Rule | undefined => {
  if (check.version > 2) return undefined
  return {
    types: ['request/context'],
    inspect({ data }): void {
      const edits = editsBetween(data, withRoute(check, data), ['data'])
      reportEdits(check, fault('must be a non-empty string'), edits)
    },
  }
}
