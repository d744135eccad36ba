import type { ByteRange, Place } from '#shared/findings.ts'
import { HEADER_ROW, type ByteChange, type ByteWindow } from '#shared/views.ts'
import type { IndexedLog } from './indexed-log.ts'
import type { PlannedLog } from './planned-log.ts'
import type { Provenance } from './provenance.ts'

const WINDOW_BYTES = 64
const LEAD_BYTES = 16
const COMPARED_BYTES = 1 << 20

function windowOf(log: IndexedLog, range: ByteRange, focus: number): ByteWindow {
  const start = range[0] + Math.max(focus - (focus % 8) - LEAD_BYTES, 0)
  const { frames, framed } = log.file
  return {
    range,
    start,
    bytes: log.withBytes((file) => Uint8Array.from(file.subarray(start, Math.min(start + WINDOW_BYTES, range[1])))),
    frames: framed ? frames.frameOfByte(range[1] - 1) - frames.frameOfByte(range[0]) + 1 : 0,
  }
}

/** The first and last row of the result that come from a range of the stored file. */
function survivors(before: IndexedLog, provenance: Provenance, range: ByteRange): [number, number] | undefined {
  let [first, last] = range[0] === 0 ? [HEADER_ROW, HEADER_ROW] : [Infinity, -Infinity]
  const [from, to] = [before.rowFromByte(range[0]), before.rowFromByte(range[1])]
  for (let origin = from; origin < to; origin++) {
    const row = provenance.rowOf(origin)
    if (row !== undefined) [first, last] = [Math.min(first, row), Math.max(last, row)]
  }
  return first <= last ? [first, last] : undefined
}

const startOf = (log: IndexedLog, [start, end]: ByteRange): Buffer =>
  log.withBytes((file) => file.subarray(start, Math.min(end, start + COMPARED_BYTES)))

/** What a repair does to the bytes of a fault in the container. */
export async function byteChange(
  before: IndexedLog,
  planned: PlannedLog,
  finding: string,
  { bytes }: Place,
): Promise<ByteChange> {
  const range = bytes!
  const change = { kind: 'bytes' as const, findings: [finding], restored: false }
  const patch = before.file.restoredPatch(range[0])
  if (patch) {
    const damaged = windowOf(before, range, patch.at - range[0])
    const restored = damaged.bytes.map((byte, at) => patch.bytes[damaged.start + at - patch.at] ?? byte)
    return { ...change, restored: true, before: damaged, after: { ...damaged, bytes: restored } }
  }
  const rows = survivors(before, planned.provenance, range)
  if (!rows) return { ...change, before: windowOf(before, range, 0) }
  const after = await planned.indexed()
  const bytesOf = (row: number): ByteRange => after.file.bytesOf({ origin: row, frame: after.frameOf(row) })
  const written: ByteRange = [bytesOf(rows[0])[0], bytesOf(rows[1])[1]]
  const [old, fresh] = [startOf(before, range), startOf(after, written)]
  const differing = old.findIndex((byte, at) => byte !== fresh[at])
  const focus = differing < 0 ? old.length : differing
  return { ...change, before: windowOf(before, range, focus), after: windowOf(after, written, focus) }
}
