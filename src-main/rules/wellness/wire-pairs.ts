import { asArray, asObject, isObject, type Json } from '#shared/json.ts'
import { messageOf, replaceKeys } from '../../log/events.ts'
import { blocksOf } from '../common/call-copies.ts'
import { reportEdits } from '../common/edits.ts'
import { thirdPartyOf } from '../common/producers.ts'
import type { Check, Event, Fault, RowRef, Rule, RuleFactory } from '../rule.ts'
import { resolveSpan } from '../surface/span.ts'
import { MESSAGE_TYPES } from './on-surface.ts'

/** What a message adds to the pairing. One that is in neither map is a user turn. */
interface Pairing {
  /** The calls of an assistant message that has content. */
  calls: Map<number, (Json | undefined)[]>
  answers: Map<number, Json | undefined>
  /** System and developer messages, and empty answers. */
  silent: Set<number>
}

/** A replacement that covers one side of a pair, and the largest part of its span that does not. */
interface Split {
  row: RowRef
  culprit: string | undefined
  balanced: number[]
}

/** Leaves out the results at the start whose calls lie before the span, and everything from a call that is answered after it. */
function balance(nodes: number[], { calls, answers }: Pairing): { balanced: number[]; cut: (Json | undefined)[] } {
  const open = new Map<Json | undefined, number>()
  const cut: (Json | undefined)[] = []
  let first = 0
  for (const [at, seq] of nodes.entries()) {
    for (const id of calls.get(seq) ?? []) open.set(id, at)
    if (!answers.has(seq) || open.delete(answers.get(seq))) continue
    cut.push(answers.get(seq))
    first = at + 1
  }
  const [end = nodes.length] = open.values()
  return { balanced: nodes.slice(first, end), cut: [...cut, ...open.keys()] }
}

/** The calls and results that the next request would send apart. Neighbours with one role are sent as one turn. */
function unpaired({ state }: Check, { calls, answers, silent }: Pairing): (Json | undefined)[] {
  const broken: (Json | undefined)[] = []
  const waiting = new Set<Json | undefined>()
  let answering = false
  for (const seq of state.surface) {
    if (silent.has(seq)) continue
    const announced = calls.get(seq)
    if (announced && answering) {
      broken.push(...waiting)
      waiting.clear()
    }
    for (const id of announced ?? []) waiting.add(id)
    if (answers.has(seq) && !waiting.delete(answers.get(seq))) broken.push(answers.get(seq))
    answering = !announced
  }
  // DSH answers the calls of an unfinished step by itself when it resumes.
  return [...broken, ...[...waiting].filter((id) => !state.calls.has(id as string))]
}

function mendSplit(check: Check, { row, culprit, balanced }: Split): void {
  const [startKey, endKey] = replaceKeys(check.version)
  const marker = balanced.length > 0 ? { op: 'replace', [startKey]: balanced[0], [endKey]: balanced.at(-1) } : 'append'
  const dshSays = 'DeepSeek Messages tool calls need immediate results'
  // With no plugin to blame, it is lost rows that left one side of a pair outside the span.
  const follows = culprit === undefined ? check.lastGap : undefined
  const fault: Fault = { code: 'wire-pair-split', risk: 'medium', culprit, dshSays, follows }
  reportEdits(check, fault, [{ path: ['surfaceOp'], value: marker }], row)
}

/** The loader pairs calls and results in the log. The provider pairs them in what the model is shown. */
export const wirePairs: RuleFactory = (check): Rule | undefined => {
  const pairing: Pairing = { calls: new Map(), answers: new Map(), silent: new Set() }
  const splits = new Map<Json | undefined, Split>()
  // The surface has already changed by the time that this rule folds a replacement.
  const spans = new WeakMap<Event, number[]>()

  function noteReplacement({ type, ref, value }: Event, nodes: number[]): void {
    const { balanced, cut } = balance(nodes, pairing)
    const split = { row: ref, culprit: thirdPartyOf(messageOf(value).source), balanced }
    if (type !== 'tool/result') for (const id of cut) splits.set(id, split)
    for (const seq of nodes) for (const known of [pairing.calls, pairing.answers, pairing.silent]) known.delete(seq)
  }

  return {
    types: MESSAGE_TYPES,
    inspect(event): void {
      const marker = event.value.surfaceOp
      if (!isObject(marker)) return
      const [startKey, endKey] = replaceKeys(check.version)
      spans.set(event, resolveSpan(check, marker[startKey], marker[endKey], []).nodes)
    },
    fold(event): void {
      const { type, value, ref } = event
      const { content, source } = messageOf(value)
      if (value.surfaceOp !== 'append') noteReplacement(event, spans.get(event) ?? [])
      if (type === 'tool/result') pairing.answers.set(ref.seq, asObject(source).callId)
      else if (type === 'assistant/message' && asArray(content).length > 0) {
        pairing.calls.set(
          ref.seq,
          blocksOf(event)
            .filter((block) => block.type === 'tool-call')
            .map(({ id }) => id),
        )
      } else if (type !== 'user/message') pairing.silent.add(ref.seq)
    },
    finish(): void {
      if (splits.size === 0) return
      const blamed = new Set(unpaired(check, pairing).flatMap((id) => splits.get(id) ?? []))
      for (const split of blamed) mendSplit(check, split)
    },
  }
}
