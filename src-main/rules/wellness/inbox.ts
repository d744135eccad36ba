import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isCount, isObject, type Json, type JsonObject } from '#shared/json.ts'
import { editsBetween, reportEdits } from '../common/edits.ts'
import { asNumber } from '../common/values.ts'
import { evidenceOf } from '../common/evidence.ts'
import { isInboxTarget, sameMessage, type Inbox, type InboxTarget } from '../common/inbox.ts'
import { newMessageId } from '../common/message-id.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'

const SPLICE = 'agent/inbox/spliced'
const TARGETS = ['next-step', 'next-turn'] as const

const fault = ({ ref }: Event): Fault => ({
  code: 'inbox-splice-invalid',
  risk: 'medium',
  dshSays: `invalid persisted inbox splice at session seq ${ref.seq}`,
})

const within = (value: Json | undefined, limit: number, fallback: number): number =>
  Math.min([asNumber(value)].find(isCount) ?? fallback, limit)

/** The nearest splice that fits the queues as they stand. */
function fitted(check: Check, event: Event, { queues }: Inbox): JsonObject {
  const { data } = event
  const items = asArray(data.inserted)
  const likely = items.length === 0 && queues['next-step'].length > 0 ? 'next-step' : 'next-turn'
  const target = isInboxTarget(data.target) ? data.target : likely
  const queue = queues[target]
  const start = within(data.start, queue.length, items.length > 0 ? queue.length : 0)
  const removed = within(data.removedCount ?? 0, queue.length - start, items.length > 0 ? 0 : 1)
  const staying = [...queue.toSpliced(start, removed), ...queues[target === 'next-turn' ? 'next-step' : 'next-turn']]
  const pending = new Map(staying.map(({ message }) => [message.id, message]))
  const inserted = items.flatMap((item, index) => {
    const message = asObject(item)
    const namesake = pending.get(message.id)
    if (namesake && isDeepStrictEqual(namesake, message)) return []
    const distinct = namesake ? { ...message, id: newMessageId(check, event, [index]) } : message
    pending.set(distinct.id, distinct)
    return [distinct]
  })
  return {
    ...data,
    target,
    start,
    inserted,
    removedCount: removed === (data.removedCount ?? 0) ? data.removedCount : removed,
  }
}

/** DSH replays the splices to learn what input is waiting, and gives up at one that does not fit. */
export const inboxSplices: RuleFactory = (check): Rule => ({
  types: [SPLICE],
  inspect(event): void {
    const mended = fitted(check, event, evidenceOf(check).inbox)
    const edits = editsBetween(event.data, mended, ['data'])
    if (edits.length === 0) return
    const idle = asArray(mended.inserted).length === 0 && !mended.removedCount
    if (idle || !isObject(event.value.data)) check.report({ ...fault(event), path: edits[0]?.path }).remove()
    else reportEdits(check, fault(event), edits)
  },
})

const removal = (target: InboxTarget, start: number): JsonObject => ({
  type: SPLICE,
  data: { target, start, removedCount: 1, inserted: [] },
})

/** When rows are lost, the inbox's copy of a message stands in for them, so that it is neither missing nor run twice. */
export const inboxAfterGap: RuleFactory = (check): Rule | undefined => {
  const evidence = evidenceOf(check)
  const { inbox } = evidence
  const restoring: Fault = { code: 'inbox-splice-invalid', risk: 'medium' }

  let turnSeq = 0

  function claim({ data }: Event): void {
    for (const target of TARGETS) {
      const start = inbox.queues[target].findIndex(({ message }) => sameMessage(message, data))
      if (start >= 0) check.report(restoring).insert(removal(target, start))
    }
  }

  function deliver(): void {
    const opening = check.state.step === 1 && !evidence.personSpoke && inbox.claimed.length === 0
    const [next] = inbox.queues['next-turn']
    if (opening && next && next.row.seq < turnSeq) check.report(restoring).insert(removal('next-turn', 0))
    for (const { message } of inbox.claimed.splice(0)) {
      if (check.ahead(({ type, data }) => type === 'user/message' && sameMessage(message, data))) continue
      check.report(restoring).insert({ type: 'user/message', data: structuredClone(message), surfaceOp: 'append' })
    }
  }

  return {
    types: ['turn/start', 'user/message', 'request/header', 'assistant/message', 'assistant/attempt', 'step/end'],
    inspect(event): void {
      if (check.gap === undefined || event.type === 'turn/start') return
      if (event.type === 'user/message') claim(event)
      else if (check.state.step && check.state.calls.size === 0) deliver()
    },
    fold({ type, ref }): void {
      if (type === 'turn/start') turnSeq = ref.seq < 0 ? Infinity : ref.seq
    },
  }
}
