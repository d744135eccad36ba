import { setImmediate } from 'node:timers/promises'
import { asObject, isText } from '#shared/json.ts'
import { HEADER_ROW, type RowOutline } from '#shared/views.ts'
import { Column } from '../log/column.ts'
import { ANY_FORMAT, seqOf } from '../log/events.ts'
import { parseLine } from '../log/json-text.ts'
import { openStored } from '../log/stored.ts'
import { headerLineOf, lineOf, writeLog } from '../log/writer.ts'
import { loadSmallDecoder } from '../log/zstd.ts'
import type { Plan } from '../repair/plan.ts'
import { mergesFrames } from '../repair/stage.ts'
import { gistOf, kindOf } from './gist.ts'
import { IndexedLog } from './indexed-log.ts'
import { Latest } from './latest.ts'
import { Provenance } from './provenance.ts'
import { ScratchFile } from './scratch.ts'
import { TextStore } from './text-store.ts'

interface Written {
  log: IndexedLog
  file: ScratchFile
}

/** The result of a plan. Its header and edited rows are at hand; the whole is written and indexed only on request. */
export class PlannedLog {
  readonly provenance: Provenance
  readonly #plan: Plan
  readonly #scratchFolder: string
  readonly #editedText: TextStore
  readonly #editedEnds = new Column()
  readonly #written = new Latest<Written>(({ log, file }) => {
    log.close()
    file.remove()
  })

  private constructor(plan: Plan, storedRows: number, editedText: TextStore, scratchFolder: string) {
    this.provenance = new Provenance(storedRows)
    this.#plan = plan
    this.#editedText = editedText
    this.#scratchFolder = scratchFolder
  }

  static async read(plan: Plan, storedRows: number, scratchFolder: string, signal: AbortSignal): Promise<PlannedLog> {
    const log = new PlannedLog(plan, storedRows, new TextStore(await loadSmallDecoder(), scratchFolder), scratchFolder)
    try {
      await log.#readRows(signal)
    } catch (error) {
      log.close()
      throw error
    }
    return log
  }

  /** Of the header or an edited row. */
  line(row: number): Buffer {
    if (row === HEADER_ROW) return Buffer.from(headerLineOf(this.#plan.result, this.#plan.file))
    const at = this.provenance.edited.firstAbove(row - 1)
    return this.#editedText.read(this.#editedEnds.get(at - 1) || 0, this.#editedEnds.get(at))
  }

  /** Of the header or an edited row. */
  outline(row: number): RowOutline {
    const line = this.line(row)
    const value = parseLine(line.toString())
    const gist = gistOf(value, line)
    if (row === HEADER_ROW) return { ...gist, row, origin: row, type: '', kind: 'other' }
    const event = asObject(value)
    const type = isText(event.type) ? event.type : ''
    return {
      ...gist,
      row,
      origin: this.provenance.originOf(row),
      type,
      kind: kindOf(type),
      seq: seqOf(event, ANY_FORMAT),
    }
  }

  /** The very bytes that the plan would publish. */
  async indexed(): Promise<IndexedLog> {
    return (await this.#written.get('whole', (signal) => this.#write(signal))).log
  }

  close(): void {
    this.#written.clear()
    this.#editedText.close()
  }

  async #readRows(signal: AbortSignal): Promise<void> {
    for await (const batch of this.#plan.result.rows()) {
      for (const row of batch) {
        this.provenance.add(row)
        if (!row.edit) continue
        this.#editedText.append(Buffer.from(lineOf(row)))
        this.#editedEnds.push(this.#editedText.size)
      }
      await this.#editedText.drain()
      // Calls for other views get their turn.
      await setImmediate()
      signal.throwIfAborted()
    }
    await this.#editedText.drain(0)
  }

  async #write(signal: AbortSignal): Promise<Written> {
    const { file: source, result } = this.#plan
    const file = new ScratchFile(this.#scratchFolder)
    async function write(chunk: Buffer): Promise<void> {
      await setImmediate()
      signal.throwIfAborted()
      file.append(chunk)
    }
    try {
      await writeLog(result, write, { compressed: source.compressed, source, mergeFrames: mergesFrames(this.#plan) })
      const log = await IndexedLog.read(await openStored(file.path, source.name), this.#scratchFolder, signal)
      log.provenance = this.provenance
      return { log, file }
    } catch (error) {
      file.remove()
      throw error
    }
  }
}
