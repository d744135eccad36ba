import { asObject, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { blocksOf } from '../common/call-copies.ts'
import type { FieldEdit } from '../common/edits.ts'
import { thirdPartyOf } from '../common/producers.ts'
import type { Event, Fault, RowRef, Rule, RuleFactory } from '../rule.ts'
import { LastFailure } from './failed-requests.ts'
import { rewording, SurfaceFaults } from './on-surface.ts'

const UNPAIRED = /ids were found without|must be followed by tool messages|need immediate results/
const CONTENT = ['data', 'message', 'content']

/** Puts an answer's calls last. Replay data is matched to the blocks by position, so it follows. */
function callsLast(event: Event, blocks: JsonObject[]): FieldEdit[] {
  const isCall = (at: number): number => Number(blocks[at]?.type === 'tool-call')
  const order = [...blocks.keys()].sort((a, b) => isCall(a) - isCall(b))
  if (order.every((from, to) => from === to)) return []
  const edits: FieldEdit[] = [{ path: CONTENT, value: order.map((from) => blocks[from]!) }]
  const replayed = asObject(asObject(messageOf(event.value).source).replayState).blocks
  if (!Array.isArray(replayed) || replayed.length !== blocks.length) return edits
  const value = order.map((from) => replayed[from]!)
  return [...edits, { path: ['data', 'message', 'source', 'replayState', 'blocks'], value }]
}

/**
 * Text after a call, and a message between a call and its result. DSH's own route accepts both, so they are faults
 * only once the provider has rejected the last request over its pairs.
 */
export const wireOrder: RuleFactory = (check): Rule => {
  const failure = new LastFailure()
  const lateText = new SurfaceFaults(check)
  const intruders: { event: Event; stepEnd: RowRef }[] = []
  let inStep: Event[] = []
  const fault: Fault = { code: 'wire-pair-split', cause: 'order', risk: 'medium' }
  return {
    types: ['user/message', 'assistant/message', 'step/end', 'turn/end'],
    fold(event): void {
      const { type, data, ref, value } = event
      failure.fold(type, data, ref)
      if (type === 'user/message' && value.surfaceOp === 'append' && check.state.calls.size > 0) inStep.push(event)
      else if (type === 'step/end' && inStep.length > 0) {
        for (const intruder of inStep) intruders.push({ event: intruder, stepEnd: ref })
        inStep = []
      } else if (type === 'assistant/message') {
        const blocks = blocksOf(event)
        const edits = blocks.at(-1)?.type === 'tool-call' ? [] : callsLast(event, blocks)
        if (edits.length > 0) lateText.note(event, { ...fault, declares: 'reworded' }, rewording(check, event, edits))
      }
    },
    finish(): void {
      if (!failure.says(UNPAIRED)) return
      lateText.report()
      const visible = new Set(check.state.surface)
      for (const { event, stepEnd } of intruders.filter(({ event }) => visible.has(event.ref.seq))) {
        const culprit = thirdPartyOf(event.data.source)
        check.report({ ...fault, culprit }, event.ref).move(event.ref, event.value, stepEnd)
      }
    },
  }
}
