import { isInteger, isObject, type Json, type JsonObject } from '#shared/json.ts'
import { dispatchTypes, isChunk, isSurfaceType } from '../../log/events.ts'
import { reportField } from '../common/edits.ts'
import { evidenceOf } from '../common/evidence.ts'
import { timeOr } from '../payload/stream-record.ts'
import { ANY_EVENT, type Check, type Event, type Fault, type Refusal, type Rule, type RuleFactory } from '../rule.ts'

const MEMBERS = new Set(['type', 'seq', 'time', 'data', 'ignorable', 'surfaceOp', 'sourceEventSeqs'])

/** From v3 on, DSH reads the `data` of these alone while it loads a log. */
const READ_TYPES = new Set([
  ...['turn/start', 'turn/end', 'step/start', 'step/end', 'assistant/attempt', 'tool/call', ...dispatchTypes(3)],
  ...['request/header', 'request/context', 'llm/retry', 'llm/retry-started', 'command/run', 'command/done'],
  ...['session/title', 'session/title-llm-request', 'session/end-seed', 'session-log-deepseek/delivery-accepted'],
  ...['compaction/start', 'compaction/summary', 'compaction/end', 'compaction/prune', 'image/offload'],
])

/** Other rules can rebuild these from nothing; any other row is worthless without its data. */
const REBUILT_TYPES = /^(turn|step)\/|^(tool\/call|request\/header|session\/end-seed|compaction\/(start|end))$/

function dataRefusal({ type, value }: Event, version: number): Refusal {
  const hard = type === 'request/header' || type === 'system/message' || type === 'developer/message'
  if ((version >= 3 && hard) || (version === 4 && type === 'tool/result')) return 'always'
  if (version >= 2 && value.data === undefined) return 'deferred'
  return (version === 3 && type === 'tool/result') || (version === 4 && type === 'session/end-seed')
    ? 'deferred'
    : 'when-read'
}

function dataError({ type, value, ref }: Event, version: number): string {
  if (version < 2) return `${type} ${ref.seq} data must be a JSON object`
  if (value.data === undefined) return 'lacks required field data'
  return version === 2 || type === 'tool/result' ? 'data must be an object' : `${type} requires an object`
}

/** Data that was encoded twice, or the bare text of a message. */
function recoverData(data: Json | undefined, isMessage: boolean): JsonObject | undefined {
  if (typeof data !== 'string')
    return isMessage && Array.isArray(data) && data.length > 0 ? { content: data } : undefined
  try {
    const parsed: unknown = JSON.parse(data)
    if (isObject(parsed)) return parsed
  } catch {
    // Not JSON, so it is text.
  }
  return isMessage && data !== '' ? { content: data } : undefined
}

function mendData(check: Check, event: Event): void {
  const { version } = check
  const { type, value } = event
  const isMessage = isSurfaceType(type, version)
  if (version >= 3 && value.data !== undefined && !isMessage && !READ_TYPES.has(type)) return
  const recovered = recoverData(value.data, isMessage)
  const rebuilt = isMessage || REBUILT_TYPES.test(type)
  const mend = check.report({
    // The splices after a lost one no longer fit, and belong to the same finding.
    code: type === 'agent/inbox/spliced' ? 'inbox-splice-invalid' : 'row-data-missing',
    refusal: dataRefusal(event, version),
    risk: recovered || /^(turn|step)\//.test(type) ? 'low' : 'medium',
    dshSays: dataError(event, version),
    path: ['data'],
    params: { type },
    spreads: true,
  })
  if (recovered || rebuilt) mend.set(['data'], recovered ?? {})
  else mend.remove()
}

/** What is wrong with a row beside its `data`, whatever its type. */
export function invalidMembers(row: JsonObject): [key: string, dshSays: string][] {
  const { time, ignorable } = row
  const found: [string, string][] = []
  if (!isInteger(time))
    found.push(['time', time === undefined ? 'lacks required field time' : 'time must be a safe integer'])
  if (ignorable !== undefined && ignorable !== true) found.push(['ignorable', 'ignorable must be true when present'])
  for (const key in row) if (!MEMBERS.has(key)) found.push([key, `has unexpected field ${key}`])
  return found
}

/** The members that every row has. Only v0 and v1 leave them to the migration; later decoders check them at once. */
export const envelopeMembers: RuleFactory = (check): Rule | undefined => {
  const evidence = evidenceOf(check)
  const refusal = check.version < 2 ? 'when-read' : 'deferred'
  return {
    types: [ANY_EVENT, 'assistant/chunk'],
    inspect(event): void {
      const { time, data } = event.value
      for (const [key, dshSays] of invalidMembers(event.value)) {
        const fault: Fault = { code: 'row-envelope-invalid', refusal, risk: 'low', dshSays }
        reportField(check, fault, [key], key === 'time' ? timeOr(time, evidence.time) : undefined)
      }
      if (!isObject(data) && !(check.version < 2 && isChunk(event.type))) mendData(check, event)
    },
  }
}
