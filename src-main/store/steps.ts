import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { disk } from './disk.ts'
import { copyVerified, ensureFolder, nameExclusively, patiently, together, type Content } from './durable.ts'
import { beginsWith, fileState, holds } from './files.ts'

/** Content of which the backup folder has a copy, under the name `file`. */
export type Kept = Content & { file: string }

/** Without `before` it makes a file; without `after` it sets one aside. */
export interface WriteStep {
  kind: 'write'
  path: string
  before?: Kept
  after?: Kept
}

/** Renames a file or folder within a store. */
export interface MoveStep {
  kind: 'move'
  from: string
  to: string
}

/** Each is atomic, and durable when `runStep` returns. */
export type Step = WriteStep | MoveStep

export const pathsOf = (step: Step): string[] => (step.kind === 'move' ? [step.from, step.to] : [step.path])

export const inverse = (step: Step): Step =>
  step.kind === 'move'
    ? { kind: 'move', from: step.to, to: step.from }
    : { kind: 'write', path: step.path, before: step.after, after: step.before }

/** DSH ignores this ending, and a name of fixed length fits wherever the target's does. */
const temporaryOf = (path: string, { sha256 }: Kept): string =>
  join(dirname(path), `.workbench-${sha256.slice(0, 16)}.tmp`)

const syncParents = (...paths: string[]): Promise<void> =>
  together([...new Set(paths.map(dirname))].filter(existsSync).map((folder) => disk.syncFolder(folder)))

async function install({ path, before }: WriteStep, after: Kept, folder: string, lastCheck: () => void): Promise<void> {
  const temporary = temporaryOf(path, after)
  await ensureFolder(dirname(path))
  disk.remove(temporary)
  if (copyVerified(join(folder, after.file), temporary).sha256 !== after.sha256) {
    throw new WorkbenchError('backup-damaged', { path: join(folder, after.file) })
  }
  disk.setAttributes(temporary, after)
  await disk.sync(temporary)
  if (!before) {
    lastCheck()
    return nameExclusively(temporary, path)
  }
  await patiently(() => {
    lastCheck()
    disk.rename(temporary, path)
  })
}

/** `lastCheck` runs just before the change shows, with no wait between the two. */
export async function runStep(step: Step, backupFolder: string, lastCheck: () => void): Promise<void> {
  if (step.kind === 'move') {
    await ensureFolder(dirname(step.to))
    await patiently(() => {
      lastCheck()
      if (existsSync(step.to)) throw new WorkbenchError('name-taken', { path: step.to })
      disk.rename(step.from, step.to)
    })
    return syncParents(step.from, step.to)
  }
  if (step.after) await install(step, step.after, backupFolder, lastCheck)
  else {
    await patiently(() => {
      lastCheck()
      disk.remove(step.path)
    })
  }
  await syncParents(step.path)
}

/** Whether the disk is exactly as the step leaves it. */
export function isInEffect(step: Step): boolean {
  if (step.kind === 'move') return !existsSync(step.from) && existsSync(step.to)
  return step.after ? holds(step.path, step.after) : !existsSync(step.path)
}

/** Whether an interrupted step was made, although DSH may have written to the file since. Doubt counts as made. */
export function seemsMade(step: Step): boolean {
  if (isInEffect(step)) return true
  if (step.kind === 'move' || !step.after || !fileState(step.path)?.size) return false
  const { path, before, after } = step
  if (!before) return beginsWith(path, after)
  if (holds(path, before) || existsSync(temporaryOf(path, after))) return false
  return !beginsWith(path, before) || beginsWith(path, after)
}

/** Removes what an interrupted step, or its inverse, left lying, and makes its outcome durable. */
export async function clearUpAfter(step: Step): Promise<void> {
  if (step.kind === 'move') return syncParents(step.from, step.to)
  const { path, before, after } = step
  const only = before && after ? undefined : (before ?? after)
  if (only?.size && existsSync(temporaryOf(path, only)) && fileState(path)?.size === 0) disk.remove(path)
  for (const content of [before, after]) if (content) await patiently(() => disk.remove(temporaryOf(path, content)))
  await syncParents(path)
}
