import type { Json } from '#shared/json.ts'
import type { Check, Mend } from '../rule.ts'

export interface Span {
  /** The surface nodes that it should cover, in order; none when nothing of it is left. */
  nodes: number[]
  /** What DSH refuses about the stored endpoints. */
  problem?: 'off-surface' | 'covers-head'
  /** The repair that put a new node into it. */
  widenedBy?: Mend
}

/** Nodes that this pass inserted have a provisional seq, which the stored log cannot know of. */
export const isStored = (seq: number): boolean => seq >= 0

/** The stretch of the surface between two nodes. A lost endpoint gives way to the outermost node still `cited`. */
export function resolveSpan(check: Check, start: Json | undefined, end: Json | undefined, cited: number[]): Span {
  const { surface, head } = check.state
  const positionOf = (seq: Json | undefined): number =>
    check.state.isCitable(seq) ? surface.lastIndexOf(seq as number) : -1
  let [first, last] = [positionOf(start), positionOf(end)]
  let problem: Span['problem']
  if (first < 0 || last < first) {
    problem = 'off-surface'
    const wanted = new Set([...cited, start, end])
    const outermost = [surface.findIndex((seq) => wanted.has(seq)), surface.findLastIndex((seq) => wanted.has(seq))]
    const reversed = first >= 0 && last >= 0
    if (first < 0 || reversed) first = outermost[0]!
    if (last < 0 || reversed) last = outermost[1]!
    if (first < 0) return { nodes: [], problem }
  }
  // A result that was inserted for the last call in the span must go with that call.
  while (last + 1 < surface.length && check.state.closers.has(surface[last + 1]!)) last++
  if (surface[first] === head) {
    problem ??= 'covers-head'
    first++
  }
  const nodes = surface.slice(first, last + 1)
  const inserted = nodes.find((seq) => !isStored(seq))
  return { nodes, problem, widenedBy: inserted === undefined ? undefined : check.insertedBy(inserted) }
}
