import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { SavedExport } from '#shared/exports.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { SavedLog } from '#shared/tools.ts'
import { disk, PRIVATE_FILE } from '../store/disk.ts'
import { patiently } from '../store/durable.ts'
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

/** `fill` is given an empty private file, which appears at `out` whole or not at all. */
export async function saveWhole(
  out: string,
  source: string,
  root: string | undefined,
  fill: (temporary: string) => Promise<void>,
): Promise<SavedLog> {
  const path = checkDestination(out, source, root)
  const temporary = join(dirname(path), `.export-${randomUUID()}.tmp`)
  try {
    await writeFile(temporary, '', { flag: 'wx', mode: PRIVATE_FILE })
    await fill(temporary)
    await patiently(() => disk.rename(temporary, path))
    return { path, bytes: (await stat(path)).size }
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined)
    throw errorCode(error) ? new WorkbenchError('export-unwritable', { path: out, cause: errorCode(error) }) : error
  }
}

/** An export comes in many small pieces, which are written together. */
const WRITE_BYTES = 2 ** 20

export async function exportToFile(job: SaveJob): Promise<SavedExport> {
  const redactor = job.redact ? new Redactor() : undefined
  const saved = await saveWhole(job.out, job.path, job.root, (path) =>
    pipeline(exportLog(job, redactor), createWriteStream(path, { highWaterMark: WRITE_BYTES })),
  )
  return { ...saved, redactions: redactor?.count ?? 0 }
}
