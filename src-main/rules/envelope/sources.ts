import { asArray, isCount, isObject, type Json } from '#shared/json.ts'
import { isSurfaceType } from '../../log/events.ts'
import { encodeLike } from '../../log/references.ts'
import { reportField } from '../common/edits.ts'
import { asNumber } from '../common/values.ts'
import { ANY_EVENT, type Check, type Event, type Fault, type Refusal, type Rule, type RuleFactory } from '../rule.ts'
import { vocabularyOf } from './event-type.ts'
import { flawOf } from './source-flaws.ts'

const SOURCES = ['sourceEventSeqs']

/** The distinct earlier seqs that a damaged list still names. */
function salvage(list: Json, seq: number): Json | undefined {
  const spans = (Array.isArray(list) ? list : [list]).flatMap((entry) => {
    const ends = (Array.isArray(entry) ? entry : [entry]).map(asNumber).filter(isCount)
    const [first, last = first] = ends
    return first === undefined || last === undefined ? [] : [[Math.min(first, last), Math.max(first, last)] as const]
  })
  const seqs: number[] = []
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    for (let next = Math.max(start, (seqs.at(-1) ?? -1) + 1); next <= end && next < seq; next++) seqs.push(next)
  }
  return seqs.length > 0 ? encodeLike(list, seqs) : undefined
}

/** v3's decoder knows the types of v2, and leaves the later ones to the restore. */
export const softRefusal = ({ version }: Check, { type }: Event): Refusal =>
  version === 3 && !/^(subagent\/catalog|deliverables\/|image\/|workspace\/)/.test(type) ? 'deferred' : 'when-read'

/** Whether `sourceEventSeqs` is well encoded, and on a row that may have it. */
export const sourceList: RuleFactory = (check): Rule | undefined => {
  const { version } = check
  const known = vocabularyOf(check)
  return {
    types: [ANY_EVENT, 'assistant/chunk'],
    inspect(event): void {
      const { type, ref } = event
      const list = event.value.sourceEventSeqs
      if (list === undefined || ref.seq < 0) return
      const citesChunks = version < 2 && (type === 'assistant/message' || type === 'assistant/chunk')
      const fault: Fault = { code: 'source-list-invalid', risk: 'low', spreads: true }
      const flaw = flawOf(list, ref.seq)
      if (flaw && (flaw.encoding || !citesChunks)) {
        const refusal = flaw.encoding || version >= 2 ? 'deferred' : 'when-read'
        const code = flaw.encoding ? fault.code : 'stale-seq-reference'
        reportField(check, { ...fault, code, refusal, dshSays: flaw.dshSays }, SOURCES, salvage(list, ref.seq))
      }
      const left = event.value.sourceEventSeqs
      if (left === undefined || citesChunks || !known.has(type)) return
      const mayCite = isSurfaceType(type, version) && type !== 'assistant/message'
      if (mayCite && asArray(left).length > 0) return
      const dshSays = mayCite ? 'sourceEventSeqs must not be empty' : `${type} cannot carry sourceEventSeqs`
      const code = mayCite && isObject(event.value.surfaceOp) ? 'surface-replace-invalid' : fault.code
      reportField(check, { ...fault, code, refusal: softRefusal(check, event), dshSays }, SOURCES, undefined)
    },
  }
}
