import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { SavedExport } from '#shared/exports.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import { PRIVATE_FILE } from '../store/disk.ts'
import { errorCode } from '../store/files.ts'
import { checkDestination } from './destination.ts'
import { exportLog, type ExportJob } from './export.ts'
import { Redactor } from './redact.ts'

export interface SaveJob extends ExportJob {
  out: string
  redact: boolean
  /** The open sessions folder, if there is one. */
  root?: string
}

/** The file appears whole or not at all. */
export async function exportToFile(job: SaveJob): Promise<SavedExport> {
  const path = checkDestination(job.out, job.path, job.root)
  const temporary = join(dirname(path), `.export-${randomUUID()}.tmp`)
  const redactor = job.redact ? new Redactor() : undefined
  const file = createWriteStream(temporary, { flags: 'wx', mode: PRIVATE_FILE })
  try {
    await pipeline(exportLog(job, redactor), file)
    await rename(temporary, path)
  } catch (error) {
    if (!file.closed) await new Promise<void>((done) => file.once('close', done))
    await rm(temporary, { force: true }).catch(() => undefined)
    throw errorCode(error) ? new WorkbenchError('export-unwritable', { path: job.out, cause: errorCode(error) }) : error
  }
  return { path, bytes: file.bytesWritten, redactions: redactor?.count ?? 0 }
}
