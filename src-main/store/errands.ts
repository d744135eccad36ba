import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { WorkbenchError } from '#shared/failures/index.ts'
import { demoHome } from './data-folder.ts'
import { disk } from './disk.ts'
import { attributesOf, copyVerified, together } from './durable.ts'
import { chunksOf, digestOf, fileIdentity, readJson, realPath, samePlace } from './files.ts'
import { STAGED_PREFIX, type Entry, type Errand, type Phase, type Work } from './journal.ts'
import { cacheFile, workspaceFile } from './layout.ts'
import { tryLock, type Release } from './lock.ts'
import { runningIn } from './processes.ts'
import { formatRegistry, withMemberships, type Membership } from './registry.ts'
import { runStep, type Kept } from './steps.ts'

const LOCK_POLL_MS = 10
const LOCK_POLLS = 500

export const latestPhase = (entry: Entry): Phase => (existsSync(entry.recordFile('undo')) ? 'undo' : 'repair')

/** A DSH whose home cannot be seen is taken to use any home but the demo's. */
export const isRunning = async (home: string, dataFolder: string): Promise<boolean> =>
  (await runningIn(home)).some((running) => running.home !== undefined || !samePlace(home, demoHome(dataFolder)))

/** A running DSH may yet write the cache file from memory, so the errand stands even if there is none now. */
export function cacheErrands(home: string | undefined, id: string): Errand[] {
  const file = home && existsSync(join(home, 'storages')) ? cacheFile(home, id) : undefined
  return file ? [{ kind: 'cache', file }] : []
}

async function keepCopy(entry: Entry, phase: Phase, path: string): Promise<Kept> {
  const file = `before-${phase}-${basename(path)}`
  const copy = join(entry.folder, file)
  disk.remove(copy)
  const digest = copyVerified(path, copy)
  await together([disk.sync(copy), disk.syncFolder(entry.folder)])
  return { ...digest, ...attributesOf(path), file }
}

async function setCacheAside(entry: Entry, phase: Phase, path: string): Promise<void> {
  if (!existsSync(path)) return
  await runStep({ kind: 'write', path, before: await keepCopy(entry, phase, path) }, entry.folder, () => undefined)
}

/** The sessions of a batch share one registry, so their errands take turns. */
async function takeTurn({ dataFolder, folder }: Entry): Promise<Release> {
  for (let poll = 0; poll < LOCK_POLLS; poll++) {
    const release = await tryLock(join(dataFolder, 'registry.lock'))
    if (release) return release
    await setTimeout(LOCK_POLL_MS)
  }
  throw new WorkbenchError('backup-busy', { folder })
}

async function regroup(entry: Entry, phase: Phase, path: string, changes: Membership[]): Promise<void> {
  const identity = fileIdentity(path)
  const registry = readJson(path)
  if (registry === undefined) return
  const result = withMemberships(registry, changes)
  // A run that was cut short may have made the change without syncing it.
  if (isDeepStrictEqual(result, registry)) return disk.syncFolder(dirname(path))
  const before = await keepCopy(entry, phase, path)
  const original = join(entry.folder, `before-repair-${basename(path)}`)
  const staged = join(entry.folder, `${STAGED_PREFIX}${basename(path)}`)
  disk.remove(staged)
  // An undo that arrives back at the original restores its very bytes.
  if (isDeepStrictEqual(result, readJson(original))) copyVerified(original, staged)
  else disk.append(staged, formatRegistry(result), 'wx')
  const after = { ...before, ...digestOf(chunksOf(staged)), modifiedAt: Date.now(), file: basename(staged) }
  await runStep({ kind: 'write', path, before, after }, entry.folder, () => {
    if (fileIdentity(path) !== identity) throw new WorkbenchError('source-changed', { path })
  })
  disk.remove(staged)
}

/** Does the entry's errands unless DSH is running. Each can be done twice without harm. */
export async function runErrands(entry: Entry, phase: Phase, { errands, home }: Work): Promise<void> {
  if (!home || errands.length === 0 || (await isRunning(home, entry.dataFolder))) return
  const marker = entry.marker('errands')
  const release = await tryLock(marker)
  if (!release) return
  try {
    for (const errand of errands) if (errand.kind === 'cache') await setCacheAside(entry, phase, errand.file)
    const changes = errands.filter((errand) => errand.kind === 'workspace')
    if (changes.length > 0) {
      const endTurn = await takeTurn(entry)
      await regroup(entry, phase, realPath(workspaceFile(home)), changes).finally(endTurn)
    }
    disk.remove(marker)
  } finally {
    release()
  }
}

/** After work that stands: an errand that fails stays pending, and the next start reports why. */
export const tryErrands = (entry: Entry, phase: Phase, work: Work): Promise<void> =>
  runErrands(entry, phase, work).catch(() => undefined)
