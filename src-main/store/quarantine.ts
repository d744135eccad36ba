import { createWriteStream } from 'node:fs'
import { resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { RewriteRecord } from '#shared/plans.ts'
import { checkDestination } from '../export/destination.ts'
import { openStored } from '../log/stored.ts'
import { PRIVATE_FILE } from './disk.ts'
import { diskFailure } from './durable.ts'
import { beginsWith, chunksOf } from './files.ts'
import { Entry } from './journal.ts'

const FORMAT_VERSION = 1

async function* recordsOf(source: string, { bytes, removedRows }: RewriteRecord): AsyncGenerator<object> {
  for (const [start, end] of bytes.quarantined) {
    let offset = start
    for (const chunk of chunksOf(source, start, end)) {
      yield { kind: 'bytes', offset, base64: chunk.toString('base64') }
      offset += chunk.length
    }
  }
  const removed = new Set(removedRows)
  if (removed.size === 0) return
  for await (const batch of (await openStored(source)).rows()) {
    for (const { origin, raw } of batch)
      if (removed.has(origin)) yield { kind: 'row', row: origin, line: raw?.toString() }
  }
}

/** Writes, as JSON lines, the damaged bytes and the rows that a repair left out. They come from its backup. */
export async function exportQuarantine(dataFolder: string, receiptId: string, outPath: string): Promise<void> {
  const entry = new Entry(dataFolder, receiptId)
  const { receipt, source } = entry.read('repair')
  const { rewrite, root, sessionId } = receipt
  if (!source || !rewrite) throw new WorkbenchError('nothing-quarantined', { folder: entry.folder })
  const file = resolve(entry.folder, source.file)
  if (!beginsWith(file, source)) throw new WorkbenchError('backup-damaged', { path: file })
  const destination = checkDestination(outPath, file, root)
  async function* lines(record: RewriteRecord): AsyncGenerator<string> {
    yield `${JSON.stringify({ kind: 'quarantine', version: FORMAT_VERSION, sessionId, receiptId })}\n`
    for await (const item of recordsOf(file, record)) yield `${JSON.stringify(item)}\n`
  }
  await pipeline(lines(rewrite), createWriteStream(destination, { mode: PRIVATE_FILE })).catch((error: unknown) => {
    const { code, params } = diskFailure(error)
    throw new WorkbenchError(code, params)
  })
}
