import { isCount, type Json } from '#shared/json.ts'

interface Flaw {
  dshSays: string
  /** The decoder of v0 and v1 notices it too. */
  encoding: boolean
}

/** A v0 answer names each of its hundreds of chunks, so the usual list gets a loop of its own. */
function risesBelow(list: Json[], seq: number): boolean {
  let last = -1
  for (let at = 0; at < list.length; at++) {
    const entry = list[at]
    if (!isCount(entry) || entry <= last) return false
    last = entry
  }
  return last < seq
}

/** Judges a list without expanding its ranges. */
export function flawOf(list: Json, seq: number): Flaw | undefined {
  const encoding = (dshSays: string): Flaw => ({ dshSays: `sourceEventSeqs ${dshSays}`, encoding: true })
  if (!Array.isArray(list)) return encoding('must be an array')
  if (risesBelow(list, seq)) return undefined
  let [count, highest, rising, ranged] = [0, -1, true, false]
  for (const entry of list) {
    const pair = Array.isArray(entry)
    const start = pair ? entry[0] : entry
    const end = pair ? entry[1] : entry
    if (pair && entry.length !== 2) return encoding('range must be a [start, end] pair')
    if (!isCount(start) || !isCount(end)) return encoding('member must be a non-negative safe integer')
    count += end - start + 1
    if (end < start || count > seq) return encoding('range exceeds its event seq')
    rising &&= start > highest
    ranged ||= pair
    highest = Math.max(highest, end)
  }
  if (ranged && !rising) return encoding('ranges must be strictly increasing')
  if (highest < seq && (rising || new Set(list).size === list.length)) return undefined
  return { dshSays: 'sourceEventSeqs ranges must contain unique earlier seqs', encoding: false }
}
