import { asArray, asObject, isObject, type Json } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { assembleStream } from '../../log/stream.ts'
import { refused } from '../refusals.ts'
import type { Check, Event, RuleFactory } from '../rule.ts'
import { assembleAttempt, attemptOf } from './attempts.ts'

const CONTENT = ['data', 'message', 'content']

function streamedContent(check: Check, event: Event): Json[] | undefined {
  const interrupted = event.data.interrupted === true
  const attempt = attemptOf(check, event)
  if (attempt) return assembleAttempt(attempt, interrupted)?.content
  const stream = asArray(event.data.stream)
  return stream.length > 0 ? assembleStream(stream, interrupted)?.content : undefined
}

/** Up to v2 a block's members are checked too; from v3 only that it is an object. */
function isLost(block: Json, version: number): boolean {
  // A string or a list may still hold words, which the payload rules put into a block.
  if (!isObject(block)) return typeof block === 'string' || Array.isArray(block) ? block.length === 0 : true
  if (version >= 3) return false
  if (block.type === 'text' || block.type === 'reasoning') return typeof block.text !== 'string'
  return block.type === 'tool-call' ? typeof block.arguments !== 'string' : Object.keys(block).length === 0
}

/** An answer whose content is gone from the message is still in its stream. */
export const lostContent: RuleFactory = (check) => ({
  types: ['assistant/message'],
  inspect(event): void {
    const { content } = messageOf(event.value)
    const blocks = Array.isArray(content) ? content : undefined
    if (blocks ? !blocks.some((block) => isLost(block, check.version)) : content && typeof content !== 'number') return
    const streamed = structuredClone(streamedContent(check, event))
    if (!streamed || (blocks && blocks.length !== streamed.length)) return
    const dshSays = blocks ? 'assistant content block requires an object' : 'assistant content requires an array'
    const mend = check.report({ ...refused('message-content-lost', 'low', dshSays, CONTENT), spreads: true })
    const restore = (block: Json, at: number): Json => (isLost(block, check.version) ? asObject(streamed[at]) : block)
    mend.set(CONTENT, blocks ? blocks.map(restore) : streamed)
  },
})
