import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { disk } from './disk.ts'
import { entriesOf, fileState, orNothing } from './files.ts'
import { STAGED_PREFIX, type Entry, type Phase, type Work } from './journal.ts'
import { LOCK_NAME } from './layout.ts'
import { clearUpAfter, inverse, isInEffect, runStep, type Step } from './steps.ts'

export async function noteProgress(marker: string, stepsMade: number): Promise<void> {
  disk.resize(marker, stepsMade)
  await disk.sync(marker)
}

function removeEmptyFolders({ folders, locks }: Work): void {
  for (const folder of folders) {
    const lock = join(folder, LOCK_NAME)
    if (entriesOf(folder).some(({ name }) => name !== LOCK_NAME || !locks.includes(lock))) continue
    // DSH ignores an empty folder, so one that will not go is no failure.
    orNothing(() => {
      disk.remove(lock)
      disk.removeFolder(folder)
    })
  }
}

export function removeStaged({ folder }: Entry): void {
  for (const { name } of entriesOf(folder)) if (name.startsWith(STAGED_PREFIX)) disk.remove(join(folder, name))
}

/** The record goes first: a folder without one is known to stand for no change. */
export async function removeEntry(entry: Entry): Promise<void> {
  if (!existsSync(entry.folder)) return
  disk.remove(entry.recordFile('repair'))
  await disk.syncFolder(entry.folder)
  for (const { name } of entriesOf(entry.folder)) disk.remove(join(entry.folder, name))
  disk.removeFolder(entry.folder)
  await disk.syncFolder(dirname(entry.folder))
}

/** Ends work that has left the store as it was. */
export async function abandon(entry: Entry, phase: Phase): Promise<void> {
  removeStaged(entry)
  if (phase === 'repair') await removeEntry(entry)
  else if (existsSync(entry.recordFile('undo'))) {
    disk.remove(entry.recordFile('undo'))
    await disk.syncFolder(entry.folder)
  }
  disk.remove(entry.marker(phase))
}

/** Ends work whose steps are all made. If a crash forgets this, the next start does it again. */
export function finish(entry: Entry, phase: Phase, work: Work): void {
  removeEmptyFolders(work)
  removeStaged(entry)
  if (work.errands.length > 0) disk.append(entry.marker('errands'), '')
  disk.remove(entry.marker(phase))
}

/**
 * Finishes interrupted work if its last step was made, and otherwise takes its steps back. Only one step is ever in
 * doubt, and `wasMade` judges it. Returns whether the work stands.
 */
export async function settle(
  entry: Entry,
  phase: Phase,
  work: Work,
  wasMade: (step: Step) => boolean,
): Promise<boolean> {
  const marker = entry.marker(phase)
  let made = fileState(marker)?.size ?? 0
  const inDoubt = work.steps[made]
  if (inDoubt) {
    if (wasMade(inDoubt)) made++
    await clearUpAfter(inDoubt)
  }
  if (made >= work.steps.length) {
    finish(entry, phase, work)
    return true
  }
  for (const step of work.steps.slice(0, made).reverse()) {
    if (!isInEffect(step)) {
      // Someone has written there since. The repair keeps its receipt, so that Undo can say what would be lost.
      if (phase === 'undo') await abandon(entry, phase)
      else finish(entry, phase, work)
      throw new WorkbenchError('half-done', { folder: entry.folder })
    }
    await noteProgress(marker, --made)
    await runStep(inverse(step), entry.folder, () => undefined)
  }
  removeEmptyFolders(work)
  await abandon(entry, phase)
  return false
}
