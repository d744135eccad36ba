import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import { BUILT_IN_JUDGE } from '#shared/sessions.ts'
import { disk } from './disk.ts'
import { throwDiskFailure } from './durable.ts'
import { latestPhase } from './errands.ts'
import { entriesOf, fileState, orNothing } from './files.ts'
import { Entry, backupsFolder, type RepairRecord } from './journal.ts'
import { removeEntry } from './settle.ts'

export function receiptOf(entry: Entry, { receipt, errands }: Pick<RepairRecord, 'receipt' | 'errands'>): Receipt {
  const undone = latestPhase(entry) === 'undo' && !existsSync(entry.marker('undo'))
  const waiting = existsSync(entry.marker('errands')) ? errands.map(({ kind }) => kind) : []
  const confirmed = existsSync(entry.recordFile('confirmed')) ? orNothing(() => entry.read('confirmed')) : undefined
  return {
    ...receipt,
    backupFolder: entry.folder,
    state: undone ? 'undone' : 'applied',
    pending: [...new Set(waiting)],
    ...(confirmed && { confirmedAt: confirmed.time }),
  }
}

/** Every finished repair, newest first. One whose record cannot be read has none. */
export function records(dataFolder: string): { entry: Entry; record?: RepairRecord }[] {
  return entriesOf(backupsFolder(dataFolder))
    .flatMap(({ name }) => orNothing(() => new Entry(dataFolder, name)) ?? [])
    .filter((entry) => existsSync(entry.recordFile('repair')) && !existsSync(entry.marker('repair')))
    .sort((a, b) => (a.id < b.id ? 1 : -1))
    .map((entry) => ({ entry, record: orNothing(() => entry.read('repair')) }))
}

/** Keeps a backup with an unreadable record in sight: its folder can be opened, and Undo says what is wrong. */
function standIn({ id, folder }: Entry): Pick<RepairRecord, 'receipt' | 'errands'> {
  const files = entriesOf(folder).flatMap(({ name }) => fileState(join(folder, name)) ?? [])
  const time = Math.min(...files.map(({ modifiedAt }) => modifiedAt))
  const backupSize = files.reduce((sum, { size }) => sum + size, 0)
  const receipt = { id, batchId: id, time, path: folder, findings: [], backupSize }
  return { receipt: { ...receipt, risk: 'medium', judge: BUILT_IN_JUDGE }, errands: [] }
}

export const receipts = (dataFolder: string): Receipt[] =>
  records(dataFolder).map(({ entry, record }) => receiptOf(entry, record ?? standIn(entry)))

/** Notes that DSH completed an answer in the session at `time`. Only an answer after the repair confirms it. */
export function confirm(dataFolder: string, receipt: Receipt, time: number): Receipt {
  if (receipt.state !== 'applied' || receipt.confirmedAt !== undefined || time <= receipt.time) return receipt
  // The log still shows the answer if the note cannot be written.
  orNothing(() => new Entry(dataFolder, receipt.id).write('confirmed', { time }))
  return { ...receipt, confirmedAt: time }
}

/** The one thing the workbench deletes, and only when asked. */
export async function deleteBackups(dataFolder: string, receiptIds: string[]): Promise<void> {
  for (const id of receiptIds) {
    const entry = new Entry(dataFolder, id)
    if (existsSync(entry.marker('repair')) || existsSync(entry.marker('undo'))) {
      throw new WorkbenchError('backup-busy', { folder: entry.folder })
    }
    if (existsSync(entry.marker('errands')) && orNothing(() => entry.read('repair'))) {
      throw new WorkbenchError('backup-pending', { folder: entry.folder })
    }
    try {
      await removeEntry(entry)
      disk.remove(entry.marker('errands'))
    } catch (error) {
      throwDiskFailure(error)
    }
  }
}
