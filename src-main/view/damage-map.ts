import { MAP_FLAGS, ROW_KINDS, type DamageMap } from '#shared/views.ts'
import { kindOf } from './gist.ts'
import type { IndexedLog } from './indexed-log.ts'
import { countBetween, textAtPosition } from './positions.ts'

/** Content is sampled, so the work does not grow with the log. Damage and edits are never sampled. */
const SAMPLES = 15

export function damageMap(log: IndexedLog, start: number, end: number, slices: number): DamageMap {
  const shares = new Uint8Array(slices * ROW_KINDS.length)
  const flags = new Uint8Array(slices)
  const width = (end - start) / slices
  const { frames, survey } = log.file
  const { shadowedBy } = log.entries.fold.surface
  const flag = (slice: number, name: keyof typeof MAP_FLAGS): unknown => (flags[slice]! |= MAP_FLAGS[name])

  for (let slice = 0; slice < slices; slice++) {
    const [left, right] = [start + slice * width, start + (slice + 1) * width]
    const [from, to] = [textAtPosition(log, left), textAtPosition(log, right)]
    for (let sample = 0; sample < SAMPLES && to > from; sample++) {
      const row = log.rowAt(from + ((sample + 0.5) / SAMPLES) * (to - from))
      const kind = row < 0 ? 'other' : kindOf(log.rows.typeOf(row))
      shares[slice * ROW_KINDS.length + ROW_KINDS.indexOf(kind)]! += 255 / SAMPLES
      if (shadowedBy.get(row) !== undefined) flag(slice, 'shadowed')
    }
    const [first, last] = [log.rowAt(from), log.rowAt(to)]
    if (frames.frameOfByte(right) > frames.frameOfByte(left)) flag(slice, 'frameStart')
    if (countBetween(log.rows.turnStarts, first + 1, last + 1) > 0) flag(slice, 'turnStart')
    if (countBetween(log.rows.unreadable, first, last + 1) > 0) flag(slice, 'damaged')
    if (log.provenance && countBetween(log.provenance.edited, first, last + 1) > 0) flag(slice, 'edited')
  }

  for (const { bytes, state } of survey?.damage ?? []) {
    const last = Math.min(Math.ceil((bytes[1] - start) / width), slices)
    for (let slice = Math.max(Math.floor((bytes[0] - start) / width), 0); slice < last; slice++) {
      flag(slice, state === 'torn' ? 'torn' : 'damaged')
    }
  }
  return { shares, flags }
}
