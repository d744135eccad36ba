import type { Entries } from './entries.ts'

/** Rows whose number or width is garbled, while the rows around them are in sequence. */
export interface Misnumbered {
  /** What each row says its seq is; `Entries` now has the intended one. */
  stored: Map<number, number>
  /** Packed rows that lost or gained items. */
  resized: number[]
}

function repeatedHashes({ hash, count }: Entries): Set<number> {
  const sorted = Float64Array.from({ length: count }, (_, entry) => hash.get(entry)).sort()
  return new Set(sorted.filter((value, at) => value === sorted[at - 1]))
}

/** Whether a row's seq closes a break elsewhere, which makes it misplaced rather than garbled. */
function fitsElsewhere(entries: Entries): (entry: number) => boolean {
  const runEnds = new Set([0])
  const runStarts = new Set<number>()
  let highest = 0
  for (let entry = 0; entry < entries.count; entry++) {
    if (entries.seq.get(entry) !== entries.end(entry - 1)) runStarts.add(entries.seq.get(entry))
    if (entries.seq.get(entry + 1) !== entries.end(entry)) runEnds.add(entries.end(entry))
    if (entries.end(entry) > highest) highest = entries.end(entry)
  }
  return (entry) =>
    runEnds.has(entries.seq.get(entry)) && (runStarts.has(entries.end(entry)) || entries.end(entry) === highest)
}

/** Gives rows without a seq the numbers that lie free before the next row that has one. */
function numberUnnumbered(entries: Entries, first: number, expected: number, stored: Misnumbered['stored']): void {
  let after = first
  while (after < entries.count && Number.isNaN(entries.seq.get(after))) after++
  const limit = entries.seq.get(after)
  for (let entry = first, seq = expected; entry < after; seq = entries.end(entry++)) {
    stored.set(entry, NaN)
    entries.seq.set(entry, seq)
    if (limit >= expected && entries.end(entry) > limit) entries.width.set(entry, limit - seq)
  }
}

/** Corrects `entries` in place. A row that never had a number of its own gets the next row's, and no width. */
export function renumberGarbled(entries: Entries): Misnumbered & { repeated: Set<number> } {
  const stored = new Map<number, number>()
  const resized: number[] = []
  for (const [entry, width] of entries.timedWidths) {
    if (entries.seq.get(entry) + width !== entries.seq.get(entry + 1)) continue
    entries.width.set(entry, width)
    resized.push(entry)
  }

  const repeated = repeatedHashes(entries)
  const misplaced = fitsElsewhere(entries)
  for (let entry = 0, expected = 0; entry < entries.count; expected = entries.end(entry++)) {
    const seq = entries.seq.get(entry)
    if (Number.isNaN(seq)) numberUnnumbered(entries, entry, expected, stored)
    if (Number.isNaN(seq) || seq === expected) continue
    const next = entries.seq.get(entry + 1)
    const fillsItsPlace = next === expected + entries.width.get(entry)
    const intrudes = next === expected && next !== entries.end(entry) && entries.kind(entry) === 'other'
    if (!(fillsItsPlace || intrudes) || repeated.has(entries.hash.get(entry)) || misplaced(entry)) continue
    stored.set(entry, seq)
    entries.seq.set(entry, expected)
    if (intrudes) entries.width.set(entry, 0)
  }
  return { stored, resized, repeated }
}
