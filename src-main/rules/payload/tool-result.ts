import { asArray, asObject, isObject, isText, valueAt, type Json, type JsonObject } from '#shared/json.ts'
import { messageOf, resultPath } from '../../log/events.ts'
import type { Check, Event, Fault, Refusal, Rule, RuleFactory } from '../rule.ts'
import { mendContent } from './content.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { newMessageId, numberInResultId } from '../common/message-id.ts'
import { closerIdPrefix } from '../common/placeholders.ts'

const MESSAGE = ['data', 'message']

/** The one block that wraps a result before v4, even if it has lost its type. */
function wrapperOf(message: JsonObject): JsonObject | undefined {
  const blocks = Array.isArray(message.content) ? message.content : [message.content]
  const block = asObject(blocks[0])
  return blocks.length === 1 && (block.type === 'tool-result' || block.toolCallId !== undefined) ? block : undefined
}

function refusalOf({ version }: Check, { data, value }: Event): Refusal {
  if (version === 4) return 'always'
  if (version < 3 || data.error === undefined) return 'when-read'
  const { content } = messageOf(value)
  const { type, isError } = asObject(asArray(content)[0])
  return asArray(content).length === 1 && type === 'tool-result' && isError === true ? 'when-read' : 'deferred'
}

/** The event's data in the layout of its format, with the output and the call id taken from wherever they lie. */
function inLayout(check: Check, data: JsonObject): JsonObject {
  const { content, callId, isError, ...outer } = data
  const stored = isObject(data.message) ? data.message : { content: content ?? data.message, isError }
  const wrapper = wrapperOf(stored)
  const source = asObject(stored.source)
  const ids = [wrapper?.toolCallId, stored.toolCallId, source.callId, callId].filter(isText)
  const id = ids.find((candidate) => check.state.calls.has(candidate)) ?? ids[0]
  const toolSource = { ...source, kind: 'tool', callId: id ?? source.callId }
  const rest = isObject(data.message) ? data : outer
  if (check.version === 4) {
    const lifted = wrapper?.type === 'tool-result' && {
      content: wrapper.content,
      isError: wrapper.isError ?? stored.isError,
    }
    const toolCallId = id ?? stored.toolCallId
    return { ...rest, message: { ...stored, ...lifted, role: 'tool', source: toolSource, toolCallId } }
  }
  const { toolCallId: flatId, isError: flatError, ...unwrapped } = stored
  const block = wrapper ?? { toolCallId: flatId, content: stored.content, isError: flatError }
  const wrapped = [{ ...block, type: 'tool-result', toolCallId: id ?? block.toolCallId }]
  return { ...rest, message: { ...(wrapper ? stored : unwrapped), role: 'user', content: wrapped, source: toolSource } }
}

function hasLayout(version: number, message: JsonObject, result: JsonObject): boolean {
  const { kind, callId } = asObject(message.source)
  if (kind !== 'tool' || !isText(callId) || callId !== result.toolCallId) return false
  if (version === 4) return message.role === 'tool' && wrapperOf(message)?.type !== 'tool-result'
  return message.role === 'user' && asArray(message.content).length === 1 && result.type === 'tool-result'
}

/** DSH 0.1.5 refuses a v3 result in v4's layout, but the migration passes one through. */
function passesMigration(version: number, { data, value }: Event): boolean {
  const message = messageOf(value)
  return version === 3 && data.error === undefined && hasLayout(4, message, message)
}

function layoutError(version: number, { role, toolCallId, source }: JsonObject): string {
  if (role !== (version === 4 ? 'tool' : 'user')) return 'requires a tool-role message'
  if (version < 4) return 'requires exactly one tool-result wrapper matching its tool source'
  const matching = isText(toolCallId) && toolCallId === asObject(source).callId
  return matching ? 'requires a tool source' : 'requires toolCallId matching its tool source'
}

/** Copies through JSON, which leaves out the members that are undefined. */
const defined = (value: JsonObject): Json => JSON.parse(JSON.stringify(value)) as Json

function mendErrorFlag(check: Check, event: Event, fault: Fault): void {
  const path = [...resultPath(check.version), 'isError']
  const isError = valueAt(event.value, path)
  const { error } = event.data
  const dshSays = 'carries error metadata for a non-error tool result'
  if (error !== undefined && isError !== true) {
    if (isObject(error)) reportField(check, { ...fault, dshSays, risk: 'medium' }, path, true)
    else reportField(check, { ...fault, dshSays }, ['data', 'error'], undefined)
  }
  if (!isObject(error) && isError !== undefined && typeof isError !== 'boolean') {
    reportField(check, { ...fault, dshSays: 'isError must be boolean' }, path, isError === 'true' || undefined)
  }
}

/** The layout of a tool result. Which call it answers is for the pairing rules, when neither of its ids says. */
export const toolResultShape: RuleFactory = (check): Rule => ({
  types: ['tool/result'],
  inspect(event): void {
    const { version } = check
    const path = resultPath(version)
    const fault: Fault = { code: 'tool-result-shape', refusal: refusalOf(check, event), risk: 'low' }
    if (!hasLayout(version, messageOf(event.value), asObject(valueAt(event.value, path)))) {
      const dshSays = layoutError(version, messageOf(event.value))
      const edits = editsBetween(event.data, defined(inLayout(check, event.data)), ['data'])
      const refusal = passesMigration(version, event) ? undefined : fault.refusal
      const onlySource =
        edits.every(({ path }) => path[2] === 'source') && asObject(messageOf(event.value).source).kind !== 'tool'
      const code = version === 4 && onlySource ? 'source-kind-invalid' : fault.code
      const mend = reportEdits(check, { ...fault, code, refusal, dshSays, spreads: true }, edits)
      if (!mend && version === 4) check.report({ ...fault, code: 'tool-call-id-empty', dshSays, path, spreads: true })
    }
    if (!isText(messageOf(event.value).id)) {
      const missing: Fault = {
        ...fault,
        code: 'message-id-missing',
        dshSays: 'requires a first-class message with a string id',
      }
      reportField(check, missing, [...MESSAGE, 'id'], newMessageId(check, event, MESSAGE))
    }
    const content: Fault = {
      ...fault,
      dshSays: version === 4 ? 'requires array content' : 'tool-result content must be an array',
    }
    mendContent(check, event, { path: [...path, 'content'], role: 'tool' }, content)
    mendErrorFlag(check, event, fault)
  },
})

function isForkResult({ ref, data, value }: Event, number: number | undefined): boolean {
  const blocks = asArray(messageOf(value).content)
  const { type, text } = asObject(blocks[0])
  const oneText = blocks.length === 1 && type === 'text' && typeof text === 'string'
  if (number === undefined || !oneText || asObject(data.error).name !== 'ToolNotStartedError') return false
  const sources = value.sourceEventSeqs
  if (value.surfaceOp === 'append') return number === ref.seq && sources === undefined
  return number < ref.seq && asArray(sources).length === 1 && asArray(sources)[0] === number
}

/** DSH knows its own results for calls that never started by the form of their ids. */
export const notStartedId: RuleFactory = (check): Rule => ({
  types: ['tool/result'],
  inspect(event): void {
    const { id, source } = messageOf(event.value)
    const { callId } = asObject(source)
    const { seq } = event.ref
    if (asObject(event.data.error).code !== 'TOOL_NOT_STARTED' || !isText(id) || !isText(callId) || seq < 0) return
    const crashPrefix = closerIdPrefix(callId)
    const forkPrefix = `forked-tool-result-${callId}-`
    const fault: Fault = {
      code: 'tool-result-shape',
      refusal: check.version === 4 ? 'always' : 'when-read',
      risk: 'low',
    }
    if (check.version < 3) {
      if (numberInResultId(id, crashPrefix) !== undefined) return
      const dshSays = 'TOOL_NOT_STARTED repair requires its canonical historical message id'
      reportField(check, { ...fault, dshSays }, [...MESSAGE, 'id'], crashPrefix + String(seq))
    } else if (id.startsWith('forked-tool-result-') && !isForkResult(event, numberInResultId(id, forkPrefix))) {
      const prefix = isForkResult(event, seq) ? forkPrefix : crashPrefix
      const dshSays = 'invalid V4 not-started fork result'
      reportField(check, { ...fault, dshSays }, [...MESSAGE, 'id'], prefix + String(seq))
    }
  },
})
