import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { safeJson } from '#shared/controls.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { ByteRange } from '#shared/findings.ts'
import { openStored } from '../log/stored.ts'
import { beginsWith, chunksOf } from '../store/files.ts'
import { Entry } from '../store/journal.ts'
import { redactedLines } from './jsonl.ts'
import { Redactor } from './redact.ts'
import { saveWhole } from './save.ts'

const FORMAT_VERSION = 1

export interface QuarantineRequest {
  receiptId: string
  out: string
  redact: boolean
}

/** Nothing can be found in bytes that do not decode, so a redacted export only says where they are. */
function* damagedBytes(source: string, [start, end]: ByteRange, redact: boolean): Generator<object> {
  if (redact) {
    yield { kind: 'bytes', offset: start, length: end - start }
    return
  }
  let offset = start
  for (const chunk of chunksOf(source, start, end)) {
    yield { kind: 'bytes', offset, length: chunk.length, base64: chunk.toString('base64') }
    offset += chunk.length
  }
}

/** All rows are redacted, since a secret can begin in one that stayed. */
async function* rowsAmong(source: string, wanted: Set<number>, redact: boolean): AsyncGenerator<object> {
  if (wanted.size === 0) return
  const rows = (await openStored(source)).rows()
  for await (const batch of redact ? redactedLines(rows, new Redactor()) : rows) {
    for (const row of batch) {
      if (wanted.has(row.origin))
        yield { kind: 'row', row: row.origin, line: 'line' in row ? row.line : String(row.raw) }
    }
  }
}

/** Writes, as JSON lines, the damaged bytes and the rows that a repair left out. They come from its backup. */
export async function exportQuarantine(job: QuarantineRequest & { dataFolder: string }): Promise<void> {
  const { dataFolder, receiptId, out, redact } = job
  const entry = new Entry(dataFolder, receiptId)
  const { receipt, source } = entry.read('repair')
  const { rewrite, root, sessionId } = receipt
  if (!source || !rewrite) throw new WorkbenchError('nothing-quarantined', { folder: entry.folder })
  const file = resolve(entry.folder, source.file)
  if (!beginsWith(file, source)) throw new WorkbenchError('backup-damaged', { path: file })
  const { bytes, removedRows } = rewrite

  async function* records(): AsyncGenerator<object> {
    const header = { kind: 'quarantine', version: FORMAT_VERSION, redacted: redact, sessionId, receiptId }
    yield redact ? new Redactor().value(header) : header
    for (const range of bytes.quarantined) yield* damagedBytes(file, range, redact)
    yield* rowsAmong(file, new Set(removedRows), redact)
  }
  async function* lines(): AsyncGenerator<string> {
    for await (const record of records()) yield `${safeJson(record)}\n`
  }
  await saveWhole(out, file, root, (path) => writeFile(path, lines()))
}
