import { existsSync } from 'node:fs'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import { disk } from './disk.ts'
import { diskFailure } from './durable.ts'
import { latestPhase } from './errands.ts'
import { entriesOf, orNothing } from './files.ts'
import { Entry, backupsFolder, type RepairRecord } from './journal.ts'
import { removeEntry } from './settle.ts'

export function receiptOf(entry: Entry, { receipt, errands }: RepairRecord): Receipt {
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

/** Every finished repair whose record can be read, newest first. */
export function records(dataFolder: string): { entry: Entry; record: RepairRecord }[] {
  const found = entriesOf(backupsFolder(dataFolder)).flatMap(({ name }) => {
    const read = orNothing(() => {
      const entry = new Entry(dataFolder, name)
      return existsSync(entry.marker('repair')) ? undefined : { entry, record: entry.read('repair') }
    })
    return read ?? []
  })
  return found.sort((a, b) => (a.entry.id < b.entry.id ? 1 : -1))
}

export const receipts = (dataFolder: string): Receipt[] =>
  records(dataFolder).map(({ entry, record }) => receiptOf(entry, record))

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
      const { code, params } = diskFailure(error)
      throw new WorkbenchError(code, params)
    }
  }
}
