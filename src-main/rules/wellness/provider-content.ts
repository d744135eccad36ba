import { asArray, asObject, isText, valueAt, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { messageOf, messagePath, resultPath, textBlock } from '../../log/events.ts'
import { parseLine } from '../../log/json-text.ts'
import { blocksOf } from '../common/call-copies.ts'
import { isToolChange } from '../payload/blocks.ts'
import { type FieldEdit } from '../common/edits.ts'
import { shortName } from '../common/values.ts'
import { thirdPartyOf } from '../common/producers.ts'
import type { Check, Event, Fault, RowRef, Rule, RuleFactory } from '../rule.ts'
import { MESSAGE_TYPES, rewording, SurfaceFaults } from './on-surface.ts'

const NO_OUTPUT = '(no output)'

const contentPath = ({ version }: Check, { type }: Event): JsonPath => [
  ...(type === 'tool/result' ? resultPath(version) : messagePath(type)),
  'content',
]

const isEmptyBlock = (block: Json): boolean => asObject(block).text === ''

function withoutEmptyBlocks(event: Event, path: JsonPath, blocks: Json[]): FieldEdit[] {
  const kept = blocks.filter((block) => !isEmptyBlock(block))
  const edits: FieldEdit[] = [
    { path, value: kept.length > 0 || event.type === 'assistant/message' ? kept : [textBlock(NO_OUTPUT)] },
  ]
  const replayed = asObject(asObject(messageOf(event.value).source).replayState).blocks
  if (!Array.isArray(replayed) || replayed.length !== blocks.length) return edits
  const value = replayed.filter((_, at) => !isEmptyBlock(blocks[at] ?? null))
  return [...edits, { path: ['data', 'message', 'source', 'replayState', 'blocks'], value }]
}

/** Stricter endpoints reject a block without text, and a result without a block. */
export const emptyBlocks: RuleFactory = (check): Rule | undefined => {
  const faults = new SurfaceFaults(check)
  return {
    types: ['user/message', 'assistant/message', 'tool/result'],
    fold(event): void {
      const path = contentPath(check, event)
      const blocks = asArray(valueAt(event.value, path))
      const isResult = event.type === 'tool/result'
      if (!blocks.some(isEmptyBlock) && !(isResult && blocks.length === 0)) return
      if (event.type === 'user/message' && blocks.every(isEmptyBlock)) return
      const fault: Fault = { code: 'empty-content-block', risk: 'medium', path }
      faults.note(event, fault, rewording(check, event, withoutEmptyBlocks(event, path, blocks)))
    },
    finish: () => faults.report(),
  }
}

interface OpenCall {
  message: Event
  index: number
  text: string
  callRow?: RowRef
}

/** Arguments are the model's raw text, so the log may hold a call that was cut off in the middle. */
export const cutOffArguments: RuleFactory = (check): Rule | undefined => {
  const faults = new SurfaceFaults(check)
  const open = new Map<Json | undefined, OpenCall>()

  function judge({ message, index, text, callRow }: OpenCall): void {
    if (parseLine(text) !== undefined) return
    const path = ['data', 'message', 'content', index, 'arguments']
    const value = JSON.stringify({ incompleteArguments: text })
    const edits = rewording(check, message, [{ path, value }])
    if (callRow) edits.push({ path: ['data', 'arguments'], value, row: callRow })
    faults.note(message, { code: 'tool-arguments-invalid', risk: 'medium', declares: 'reworded', path }, edits)
  }

  return {
    types: ['assistant/message', 'tool/call', 'tool/result'],
    fold(event): void {
      if (event.type === 'assistant/message') {
        blocksOf(event).forEach(({ type, id, arguments: text }, index) => {
          if (type === 'tool-call' && isText(text)) open.set(id, { message: event, index, text })
        })
        return
      }
      const id = event.data.callId ?? asObject(messageOf(event.value).source).callId
      const call = open.get(id)
      if (!call) return
      if (event.type === 'tool/call') call.callRow = event.ref
      else {
        open.delete(id)
        // Closed arguments that a tool ran with are taken to parse, which spares parsing nearly all of them.
        const failed = asObject(valueAt(event.value, resultPath(check.version))).isError === true
        if (failed || !call.text.endsWith('}')) judge(call)
      }
    },
    finish: () => faults.report(),
  }
}

const SENDABLE = new Map<string, unknown[]>([
  ['system/message', ['text']],
  ['developer/message', ['text', 'file']],
  ['assistant/message', ['text', 'reasoning', 'tool-call']],
  ['user/message', ['text', 'image', 'file']],
  ['tool/result', ['text', 'image', 'file']],
])

const MAX_CALL_ID = 64
const PASSED_BACK = 'must be passed back'

/** What some endpoints reject and others accept. */
function routeDependent(blocks: JsonObject[]): string | undefined {
  const firstCall = blocks.findIndex(({ type }) => type === 'tool-call')
  if (firstCall >= 0 && blocks.findLastIndex(({ type }) => type !== 'tool-call') > firstCall)
    return 'text after tool-call'
  if (blocks.some(({ id }) => isText(id) && id.length > MAX_CALL_ID)) return 'long tool-call id'
  return blocks.map(({ type }) => type).find((type) => type === 'image' || isToolChange(type)) as string | undefined
}

/** Blocks that DSH cannot send at all, and, once a request has been rejected, those that an endpoint may not take. */
export const unsupportedContent: RuleFactory = (check): Rule | undefined => {
  const always = new SurfaceFaults(check)
  const ifRejected = new SurfaceFaults(check)
  let rejected = false
  let wantsReasoning: RowRef | undefined
  return {
    types: [...MESSAGE_TYPES, 'turn/end'],
    fold(event): void {
      if (event.type === 'turn/end') {
        const { status, message } = asObject(asObject(event.data.reason).error)
        rejected = isText(message) && (status === 400 || /not support|cannot represent/.test(message))
        wantsReasoning = isText(message) && message.includes(PASSED_BACK) ? event.ref : undefined
        return
      }
      const path = contentPath(check, event)
      const blocks = asArray(valueAt(event.value, path)).map(asObject)
      const sendable = SENDABLE.get(event.type)
      const alien = blocks.find(({ type }) => !sendable?.includes(type) && !isToolChange(type))
      const what = alien ? ([alien.type].find(isText) ?? 'untyped') : routeDependent(blocks)
      if (what === undefined) return
      const culprit = thirdPartyOf(messageOf(event.value).source)
      const fault: Fault = { code: 'content-unsupported-by-route', path, params: { content: shortName(what) }, culprit }
      ;(alien ? always : ifRejected).note(event, fault)
    },
    finish(): void {
      always.report()
      if (wantsReasoning) {
        const params = { content: 'reasoning_content' }
        check.report({ code: 'content-unsupported-by-route', params, dshSays: PASSED_BACK }, wantsReasoning)
      } else if (rejected) ifRejected.report()
    },
  }
}
