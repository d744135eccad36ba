import { setImmediate } from 'node:timers/promises'
import { WorkbenchError, type Failure } from '#shared/failures/index.ts'
import type { ByteRange } from '#shared/findings.ts'
import { asObject, type Json, type JsonObject } from '#shared/json.ts'
import { HEADER_ROW, type Overview, type RowSummary } from '#shared/views.ts'
import { FileBytes } from '../log/bytes.ts'
import { parseLine } from '../log/json-text.ts'
import type { StoredFile } from '../log/stored.ts'
import { loadSmallDecoder, type SmallDecoder } from '../log/zstd.ts'
import { EntryIndex } from './entry-index.ts'
import { gistOf, kindOf } from './gist.ts'
import type { Provenance } from './provenance.ts'
import { RowIndex } from './row-index.ts'
import { TextStore } from './text-store.ts'

/** A log after one reading: any row, frame or byte of it can then be had at once. */
export class IndexedLog {
  readonly file: StoredFile
  readonly text: TextStore
  readonly rows = new RowIndex()
  readonly entries: EntryIndex
  /** Set on the result of a repair. */
  provenance: Provenance | undefined
  #stoppedBy: Failure | undefined

  private constructor(file: StoredFile, decode: SmallDecoder, scratchFolder: string) {
    this.file = file
    this.text = new TextStore(decode, scratchFolder)
    this.entries = new EntryIndex(this.rows, new TextStore(decode, scratchFolder))
  }

  static async read(file: StoredFile, scratchFolder: string, signal: AbortSignal): Promise<IndexedLog> {
    const log = new IndexedLog(file, await loadSmallDecoder(), scratchFolder)
    try {
      await log.#readRows(signal)
    } catch (error) {
      if (!(error instanceof WorkbenchError && error.failure.code === 'past-limit')) {
        log.close()
        throw error
      }
      log.#stoppedBy = error.failure
    }
    await log.#finish()
    return log
  }

  overview(): Overview {
    const { size, framed, frames } = this.file
    return {
      size,
      decodedSize: this.text.size,
      compressed: framed,
      frames: frames.count,
      rows: this.rows.count,
      events: this.rows.events,
      types: this.rows.types.toSorted((a, b) => a.type.localeCompare(b.type, 'en')),
      stoppedBy: this.#stoppedBy,
    }
  }

  holds(row: number | undefined): row is number {
    return row !== undefined && row >= HEADER_ROW && row < this.rows.count
  }

  /** Where a row lies in the decoded text, without its LF. */
  rangeOf(row: number): ByteRange {
    const { bodyStart, terminated, line } = this.file.head
    if (row === HEADER_ROW) return [0, bodyStart - Number(terminated && line !== undefined)]
    const start = this.rows.starts.get(row)
    return [start, start + this.rows.lengthOf(row)]
  }

  /** The last row that starts at or before a decoded offset. */
  rowAt(offset: number): number {
    return Math.min(this.rows.starts.firstAbove(offset), this.rows.count) - 1
  }

  /** The first row that starts in the frame at a file offset, or later. */
  rowFromByte(offset: number): number {
    const { frames, framed } = this.file
    if (!framed) return this.rowAt(offset - 1) + 1
    return frames.at(frames.frameOfByte(offset))?.rows[0] ?? this.rows.count
  }

  frameOf(row: number): number {
    return row === HEADER_ROW ? 0 : this.file.frames.frameOfRow(row)
  }

  line(row: number): Buffer {
    return this.text.read(...this.rangeOf(row))
  }

  value(row: number): Json | undefined {
    return parseLine(this.line(row).toString())
  }

  event(row: number): JsonObject {
    return asObject(this.value(row))
  }

  originOf(row: number): number | undefined {
    return this.provenance && row !== HEADER_ROW ? this.provenance.originOf(row) : row
  }

  summary(row: number): RowSummary {
    const type = this.rows.typeOf(row)
    const seq = this.rows.seqs.get(row)
    return {
      row,
      frame: this.frameOf(row),
      type,
      kind: row === HEADER_ROW ? 'other' : kindOf(type),
      seq: Number.isNaN(seq) ? undefined : seq,
      ...this.rows.positionOf(row),
      ...(this.rows.largeRows.get(row) ?? gistOf(this.value(row), this.line(row))),
      decoded: this.rangeOf(row),
      partner: this.rows.partners.get(row),
      shadowedBy: this.entries.fold.surface.shadowedBy.get(row),
      shadows: this.entries.fold.surface.shadows.get(row),
      edit: this.provenance?.edits.get(row)?.edit,
      origin: this.originOf(row),
    }
  }

  /** The file is open only for the moment, so that it can be replaced at any other. */
  withBytes<Result>(use: (bytes: FileBytes) => Result): Result {
    using bytes = new FileBytes(this.file.path, this.file.identity)
    return use(bytes)
  }

  close(): void {
    this.text.close()
    this.entries.notes.close()
  }

  async #readRows(signal: AbortSignal): Promise<void> {
    const onText = (text: Buffer): void => this.text.append(text)
    const onRow = (start: number): void => this.rows.starts.push(start)
    for await (const batch of this.file.rows({ observer: { onText, onRow } })) {
      for (const row of batch) {
        this.rows.add(row)
        this.entries.fold.push(row)
      }
      await this.text.drain()
      await this.entries.notes.drain()
      // Calls for other views get their turn.
      await setImmediate()
      signal.throwIfAborted()
    }
  }

  async #finish(): Promise<void> {
    this.entries.fold.flush()
    await this.text.drain(0)
    await this.entries.notes.drain(0)
  }
}
