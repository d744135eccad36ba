import { asArray, asObject, isObject, setAt, valueAt, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { replaceKeys } from './events.ts'

export const DELIVERY_MARKER = 'session-log-deepseek/delivery-accepted'

/** Every member of `data` that holds a seq or a list of them. */
function dataReferences(type: Json | undefined, data: JsonObject): JsonPath[] {
  switch (type) {
    case 'compaction/summary':
    case 'compaction/prune':
      return [['shadowedRange', 'start'], ['shadowedRange', 'end'], ['shadowedSeqs']]
    case 'session/title':
    case 'session/title-llm-request':
      return [['messageSeqs']]
    case 'command/done':
      return [['sourceEventSeq']]
    case 'developer/message':
      return [['headerSeq']]
    case 'image/offload':
      return asArray(data.targets).map((_, index) => ['targets', index, 'seq'])
    default:
      return []
  }
}

const FORKED_RESULT_ID = /^(forked-tool-result-.*-)(\d+)$/s

/** A `sourceEventSeqs` list with its `[start, end]` pairs written out. */
export function expandSources(list: Json | undefined): number[] {
  const seqs: number[] = []
  for (const entry of asArray(list)) {
    if (typeof entry === 'number') seqs.push(entry)
    else if (isPair(entry)) for (let seq = entry[0]; seq <= entry[1]; seq++) seqs.push(seq)
  }
  return seqs
}

/** How many seqs the pairs of such a list stand for. */
export function rangeWidth(list: Json | undefined): number {
  let width = 0
  for (const entry of asArray(list)) if (isPair(entry)) width += entry[1] - entry[0] + 1
  return width
}

function isPair(entry: Json): entry is [number, number] {
  return Array.isArray(entry) && typeof entry[0] === 'number' && typeof entry[1] === 'number' && entry[0] <= entry[1]
}

/** As DSH's writer does it: runs of three or more become pairs, if the whole list increases. */
export function encodeSources(seqs: number[]): Json[] {
  if (seqs.some((seq, at) => seq < 0 || (at > 0 && seq <= seqs[at - 1]!))) return seqs
  const list: Json[] = []
  for (let start = 0, end = 0; start < seqs.length; start = ++end) {
    while (seqs[end + 1] === seqs[end]! + 1) end++
    if (end - start >= 2) list.push([seqs[start]!, seqs[end]!])
    else list.push(...seqs.slice(start, end + 1))
  }
  return list
}

/** Pairs are used only where the row had them, since DSH 0.1.1 reads none. */
export const encodeLike = (stored: Json | undefined, seqs: number[]): Json[] =>
  asArray(stored).some(Array.isArray) ? encodeSources(seqs) : seqs

export interface Renumbering {
  /** The new seq of an earlier event; undefined when it is gone. */
  get(seq: number): number | undefined
  /** The new seq of the last surviving event up to this one. */
  floor(seq: number): number
}

export type Remapped = 'same' | 'renumbered' | 'lost'

/**
 * Rewrites every reference of an event in place. One whose target is gone leaves its list, or becomes null; the
 * rules then decide what the event should cite.
 */
export function remapReferences(event: JsonObject, version: number, numbers: Renumbering): Remapped {
  let outcome = 'same' as Remapped
  const follow = (seq: number): number | undefined => {
    const target = numbers.get(seq)
    if (target === undefined) outcome = 'lost'
    else if (target !== seq && outcome === 'same') outcome = 'renumbered'
    return target
  }
  const followAll = (seqs: number[]): number[] => {
    const targets: number[] = []
    for (const seq of seqs) {
      const target = follow(seq)
      if (target !== undefined) targets.push(target)
    }
    return targets
  }
  const remap = (root: JsonObject, path: JsonPath): void => {
    const value = valueAt(root, path)
    if (typeof value === 'number') setAt(root, path, follow(value) ?? null)
    else if (Array.isArray(value)) setAt(root, path, followAll(value.filter((seq) => typeof seq === 'number')))
  }

  if (Array.isArray(event.sourceEventSeqs) && event.sourceEventSeqs.length > 0) {
    const seqs = followAll(expandSources(event.sourceEventSeqs))
    if (seqs.length === 0) delete event.sourceEventSeqs
    else if (outcome !== 'same') event.sourceEventSeqs = encodeLike(event.sourceEventSeqs, seqs)
  }
  if (isObject(event.surfaceOp)) for (const key of replaceKeys(version)) remap(event.surfaceOp, [key])

  const data = asObject(event.data)
  for (const path of dataReferences(event.type, data)) remap(data, path)
  if (event.type === DELIVERY_MARKER && (data.sessionFormatVersion ?? 0) === version) {
    const through = typeof data.throughSeq === 'number' ? numbers.floor(data.throughSeq) : data.throughSeq
    if (through !== data.throughSeq && outcome === 'same') outcome = 'renumbered'
    if (through !== undefined) data.throughSeq = through
  }
  if (event.type === 'tool/result' && version >= 4 && isObject(data.message) && typeof data.message.id === 'string') {
    data.message.id = data.message.id.replace(
      FORKED_RESULT_ID,
      (_, prefix: string, seq: string) => `${prefix}${follow(Number(seq)) ?? seq}`,
    )
  }
  return outcome
}
