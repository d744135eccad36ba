import { WorkbenchError } from '#shared/failures/index.ts'
import { limitNames } from '#shared/failures/log.ts'

export const MIB = 2 ** 20

/** The largest log reported from real use decodes to 1.74 GB. */
const MAX_DECODED_BYTES = 4096 * MIB
export const MAX_ROW_BYTES = 128 * MIB
const MAX_ROWS = 20_000_000
/** Events after expanding packed rows, and so also the longest list that a range of seqs may stand for. */
export const MAX_EVENTS = 100_000_000
export const MAX_NESTING = 1000
/** Objects and arrays in one row. */
const MAX_ROW_CONTAINERS = 4_000_000
const MAX_FRAMES = 10_000_000
export const MAX_WINDOW_BYTES = 256 * MIB
/** Lines that are not events, and separately places where the container is damaged. */
export const MAX_DAMAGED_PLACES = 200_000
/** Bytes walked or decoded in vain while looking for the next good frame. */
const MAX_FRUITLESS_BYTES = 8192 * MIB

const LIMITS: Record<keyof typeof limitNames, number> = {
  'decoded-bytes': MAX_DECODED_BYTES,
  'row-bytes': MAX_ROW_BYTES,
  rows: MAX_ROWS,
  nesting: MAX_NESTING,
  'objects-in-a-row': MAX_ROW_CONTAINERS,
  frames: MAX_FRAMES,
  'window-bytes': MAX_WINDOW_BYTES,
  'damaged-places': MAX_DAMAGED_PLACES,
  'damaged-bytes-searched': MAX_FRUITLESS_BYTES,
}

export function enforceLimit(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit])
    throw new WorkbenchError('past-limit', { limit, ...limitNames[limit], max: LIMITS[limit].toLocaleString('en') })
}
