import type { ByteRange } from '#shared/findings.ts'
import { HEADER_ROW, type Spot, type SpotQuery } from '#shared/views.ts'
import type { IndexedLog } from './indexed-log.ts'
import { spanAtOffset, spanAtPath, type Span } from './json-spans.ts'
import { frameOfText, positionOfText, textAtPosition } from './positions.ts'
import { matchOffset, type RowList } from './row-filter.ts'

type Found = Omit<Spot, 'index'>

function atRow(log: IndexedLog, row: number, field?: (line: Buffer) => Span): Found {
  const whole = log.rangeOf(row)
  const isJson = (): boolean => log.rows.typeOf(row) !== '' || log.value(row) !== undefined
  const span = field && isJson() ? field(log.line(row)) : undefined
  const decoded: ByteRange = span ? [whole[0] + span.from, whole[0] + span.end] : whole
  const frame = log.frameOf(row)
  const seq = log.rows.seqs.get(row)
  return {
    row,
    near: row,
    frame: log.file.framed ? frame : undefined,
    origin: log.originOf(row),
    seq: Number.isNaN(seq) ? undefined : seq,
    bytes: log.file.bytesOf({ origin: row, frame }),
    decoded,
    position: positionOfText(log, whole[0]),
  }
}

function atFrame(log: IndexedLog, frame: number, bytes?: ByteRange): Found | undefined {
  const found = log.file.frames.at(frame)
  if (!found) return undefined
  const [first, end] = found.rows
  const row = frame === 0 && found.text[1] > 0 ? HEADER_ROW : first < end && log.holds(first) ? first : undefined
  const start = row === undefined ? { near: first, decoded: found.text } : atRow(log, row)
  // Of a restored frame as a whole, the bytes that were wrong are what there is to see.
  const patch = !bytes || bytes.join() === found.bytes.join() ? log.file.restoredPatch(found.bytes[0]) : undefined
  const picked: ByteRange = patch ? [patch.at, patch.at + patch.bytes.length] : (bytes ?? found.bytes)
  return { ...start, frame, bytes: picked, position: picked[0] }
}

function atText(log: IndexedLog, offset: number): Found | undefined {
  if (offset >= log.text.size) return undefined
  const row = log.rowAt(offset)
  const [start, end] = log.rangeOf(row)
  if (offset <= end) return atRow(log, row, (line) => spanAtOffset(line, offset - start))
  // An unfinished last line, which is no row.
  const decoded: ByteRange = [end + 1, log.holds(row + 1) ? log.rangeOf(row + 1)[0] : log.text.size]
  const frame = log.file.framed ? frameOfText(log, offset) : undefined
  const bytes = frame === undefined ? decoded : log.file.frames.at(frame)?.bytes
  return { near: row + 1, frame, decoded, bytes, position: positionOfText(log, offset) }
}

function atPosition(log: IndexedLog, wanted: number, past = -Infinity): Found | undefined {
  const position = Math.max(Math.min(wanted, log.file.size - 1), 0)
  const frame = log.file.frames.frameOfByte(position)
  const text = log.file.frames.at(frame)?.text
  if (text && text[0] === text[1]) return atFrame(log, frame)
  const row = log.rowAt(wanted >= log.file.size ? log.text.size : textAtPosition(log, position))
  return atRow(log, Math.min(Math.max(row, past + 1), log.rows.count - 1))
}

/** Seqs may repeat or go back in a damaged log, so no order is assumed. */
function rowOfSeq(log: IndexedLog, seq: number): number | undefined {
  const { seqs, count } = log.rows
  for (let row = 0; row < count; row++) {
    const [own, next] = [seqs.get(row), seqs.get(row + 1)]
    if (own === seq || (own < seq && !(next > own && next <= seq) && seq < own + log.summary(row).width)) return row
  }
  return undefined
}

function find(log: IndexedLog, query: SpotQuery): Found | undefined {
  const { origin, path, frame, bytes, seq, byte, position, matching } = query
  const row =
    query.row ?? (log.provenance && origin !== undefined && origin >= 0 ? log.provenance.nearestRow(origin) : origin)
  if (log.holds(row)) {
    if (matching) return atRow(log, row, (line) => spanAtOffset(line, matchOffset(line, matching)))
    const found = atRow(log, row, path?.length ? (line): Span => spanAtPath(line, path) : undefined)
    return { ...found, bytes: bytes ?? found.bytes }
  }
  if (byte?.space === 'raw' && log.file.framed) return atFrame(log, log.file.frames.frameOfByte(byte.offset))
  if (byte) return atText(log, byte.offset)
  if (log.file.framed && (frame !== undefined || bytes)) {
    return atFrame(log, frame ?? log.file.frames.frameOfByte(bytes![0]), bytes)
  }
  if (bytes) return atText(log, bytes[0])
  if (position !== undefined) return atPosition(log, position, query.past)
  const numbered = seq === undefined ? undefined : rowOfSeq(log, seq)
  return numbered === undefined ? undefined : atRow(log, numbered)
}

export function spotOf(log: IndexedLog, query: SpotQuery, listed: RowList): Spot | null {
  const found = find(log, query)
  if (!found) return null
  return {
    ...found,
    exact: query.byte,
    index: listed.length > 0 ? Math.min(listed.firstAbove(found.near - 1), listed.length - 1) : undefined,
  }
}
