import { statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { MAGIC } from '../log/frames.ts'
import { parseGenerationName } from '../log/names.ts'
import { liesInStore } from '../store/any-store.ts'
import { chunksOf, entriesOf, isWithin, orNothing, realPath, samePlace } from '../store/files.ts'
import { REDACTED_MARK } from './redact.ts'

const SNIFFED_BYTES = 4096

/** A redacted export is nobody's only copy, so it may be replaced. */
function holdsLog(path: string): boolean {
  const start = Buffer.concat([...chunksOf(path, 0, SNIFFED_BYTES)])
  const [firstLine = ''] = start.toString().trimStart().split('\n')
  return (
    start.includes(MAGIC) ||
    (/"type"\s*:\s*"session"/.test(firstLine) && !firstLine.includes(`"${REDACTED_MARK}":true`))
  )
}

/** The real path to write an export to. Throws where that would harm a log or DSH's listing. */
export function checkDestination(out: string, source: string, root: string | undefined): string {
  const path = realPath(resolve(out))
  const existing = orNothing(() => statSync(path))
  if (existing && !existing.isFile()) {
    throw new WorkbenchError('export-unwritable', { path: out, cause: existing.isDirectory() ? 'EISDIR' : 'EFTYPE' })
  }
  if (liesInStore(path) || (root !== undefined && isWithin(realPath(root), path))) {
    throw new WorkbenchError('export-in-store', { path: out })
  }
  // Beside a log, a file with a generation's name would hide it or clash with it.
  const hasLogName = (name: string): boolean => parseGenerationName(name.toLowerCase()) !== undefined
  const shadows =
    hasLogName(basename(path)) &&
    entriesOf(dirname(path)).some(({ name }) => hasLogName(name) && name !== basename(path))
  if (shadows || samePlace(path, source) || (existing && holdsLog(path)))
    throw new WorkbenchError('export-over-log', { path: out })
  return path
}
