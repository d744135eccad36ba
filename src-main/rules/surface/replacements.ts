import { asObject, isObject } from '#shared/json.ts'
import { isSurfaceType, replaceKeys } from '../../log/events.ts'
import { encodeLike, expandSources } from '../../log/references.ts'
import { systemHeadRow } from '../common/placeholders.ts'
import { refused } from '../refusals.ts'
import type { Check, Event, Mend, RowRef, RuleFactory } from '../rule.ts'
import { isStored, resolveSpan } from './span.ts'

const SURFACE_OP = ['surfaceOp']
const SOURCES = ['sourceEventSeqs']

const SURFACE_TYPES = ['system/message', 'user/message', 'developer/message', 'assistant/message', 'tool/result']
const PRICED_TYPES = ['compaction/summary', 'compaction/prune']

/** Makes an event replace exactly these nodes, and cite them. */
export function cover({ version }: Check, mend: Mend, { value }: Event, nodes: number[]): void {
  const [start, end] = replaceKeys(version)
  const operation = asObject(value.surfaceOp)
  if (operation[start] !== nodes[0]) mend.set([...SURFACE_OP, start], nodes[0]!)
  if (operation[end] !== nodes.at(-1)) mend.set([...SURFACE_OP, end], nodes.at(-1)!)
  const cited = expandSources(value.sourceEventSeqs)
  const all = [...new Set([...cited, ...nodes])]
  if (all.length > cited.length) mend.set(SOURCES, encodeLike(value.sourceEventSeqs, all))
}

/** With nothing left to replace, the message joins the end of the surface, so the model still sees it. */
export function appendInstead(check: Check, dshSays: string): void {
  const fault = refused('surface-replace-invalid', 'medium', dshSays, SURFACE_OP)
  check.report({ ...fault, spreads: true }).set(SURFACE_OP, 'append')
}

/** A replacement covers a live span and cites all of it, and the system prompt stays at the head. */
export const replacements: RuleFactory = (check) => {
  const { state, version } = check
  const [START, END] = replaceKeys(version)
  let firstNode: { row: RowRef; turn: number; step: number } | undefined

  /** The repair of the summary just before, whose span a replacement repeats. */
  let spanMend: Mend | undefined

  function inspectReplacement(event: Event): void {
    const { type, value } = event
    const operation = asObject(value.surfaceOp)
    const offSurface = `${type} replacement range is not on the current surface`
    const omits = 'replacement sourceEventSeqs omit a shadowed surface node'
    if (type === 'assistant/message') return appendInstead(check, omits)
    const cited = expandSources(value.sourceEventSeqs)
    const span = resolveSpan(check, operation[START], operation[END], cited)
    let { nodes, problem } = span
    if (
      type === 'system/message' &&
      state.head !== undefined &&
      [operation[START], operation[END], ...cited].includes(state.head)
    ) {
      const exact = operation[START] === state.head && operation[END] === state.head
      if (exact || problem) [nodes, problem] = [[state.head], exact ? undefined : problem]
    }
    const citedSet = new Set(cited)
    const uncited = nodes.some((seq) => isStored(seq) && !citedSet.has(seq))
    const dshSays =
      problem === 'covers-head'
        ? 'surface replacement cannot shadow the protected system head'
        : problem
          ? offSurface
          : omits
    if (nodes.length === 0) appendInstead(check, dshSays)
    else if (problem || uncited) {
      const fault = refused(
        'surface-replace-invalid',
        problem ? 'medium' : 'low',
        dshSays,
        problem ? SURFACE_OP : SOURCES,
      )
      cover(check, check.report({ ...fault, follows: spanMend?.findingId }), event, nodes)
    } else if (span.widenedBy) cover(check, check.extend(span.widenedBy), event, nodes)
  }

  function supplyHead({ row, turn, step }: NonNullable<typeof firstNode>): void {
    const mend = check.report(
      refused('system-head-missing', 'medium', 'system/message requires a protected first surface head'),
    )
    state.head = mend.insert(systemHeadRow(version, turn, step), row)
    state.surface.unshift(state.head)
  }

  return {
    types: [...SURFACE_TYPES.filter((type) => isSurfaceType(type, version)), ...PRICED_TYPES],
    inspect(event): void {
      if (event.type === 'system/message' && state.head === undefined && firstNode) supplyHead(firstNode)
      if (isObject(event.value.surfaceOp)) inspectReplacement(event)
    },
    fold({ type, value, ref, editedBy }): void {
      spanMend = PRICED_TYPES.includes(type) ? editedBy : undefined
      if (PRICED_TYPES.includes(type)) return
      const { surface } = state
      const operation = asObject(value.surfaceOp)
      const first = isObject(value.surfaceOp) ? surface.lastIndexOf(operation[START] as number) : -1
      const last = first < 0 ? -1 : surface.indexOf(operation[END] as number, first)
      if (type === 'system/message' && (surface.length === 0 || (first === 0 && state.head === surface[0])))
        state.head = ref.seq
      if (last < 0) surface.push(ref.seq)
      else surface.splice(first, last - first + 1, ref.seq)
      if (type === 'tool/result' && !isStored(ref.seq)) state.closers.add(ref.seq)
      firstNode ??= {
        row: ref,
        turn: state.turn || state.nextTurn,
        step: state.step || (state.turn ? state.nextStep : 1),
      }
    },
  }
}
