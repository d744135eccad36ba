import { existsSync } from 'node:fs'
import { WorkbenchError, type Failure } from '#shared/failures/index.ts'
import { disk } from './disk.ts'
import { diskFailure } from './durable.ts'
import { latestPhase, runErrands } from './errands.ts'
import { unfinished, type Entry, type Phase, type Work } from './journal.ts'
import { tryLock, withLocks } from './lock.ts'
import { abandon, removeStaged, settle } from './settle.ts'
import { seemsMade } from './steps.ts'

/** A damaged record says nothing of what was done. Its backups stay, and it is reported once. */
function readWork(entry: Entry, phase: Phase, marker: string): Work {
  try {
    return entry.read(phase)
  } catch (error) {
    if (error instanceof WorkbenchError && error.failure.code === 'journal-damaged') {
      if (phase === 'undo') disk.remove(entry.recordFile(phase))
      removeStaged(entry)
      disk.remove(marker)
    }
    throw error
  }
}

async function recoverPhase(entry: Entry, phase: Phase): Promise<void> {
  const marker = entry.marker(phase)
  // A workbench that is alive holds the lock of its marker.
  const release = await tryLock(marker, false)
  if (!release) return
  try {
    if (!existsSync(marker)) return
    const work = existsSync(entry.recordFile(phase)) ? readWork(entry, phase, marker) : undefined
    if (work) await withLocks(work.locks, () => settle(entry, phase, work, seemsMade))
    else await abandon(entry, phase)
  } finally {
    release()
  }
}

async function recoverErrands(entry: Entry): Promise<void> {
  const marker = entry.marker('errands')
  if (existsSync(entry.marker('repair')) || existsSync(entry.marker('undo'))) return
  const phase = latestPhase(entry)
  if (existsSync(entry.recordFile(phase))) await runErrands(entry, phase, readWork(entry, phase, marker))
  else disk.remove(marker)
}

/** Finishes or unwinds interrupted work, and does the errands that waited for DSH to stop. Returns what went wrong. */
export async function recover(dataFolder: string): Promise<Failure[]> {
  const failures: Failure[] = []
  const note = (error: unknown): void => void failures.push(diskFailure(error))
  for (const phase of ['undo', 'repair'] as const) {
    for (const entry of unfinished(dataFolder, phase)) await recoverPhase(entry, phase).catch(note)
  }
  for (const entry of unfinished(dataFolder, 'errands').reverse()) await recoverErrands(entry).catch(note)
  return failures
}
