import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { WorkbenchError, type FailureCode } from '#shared/failures/index.ts'
import type { Params } from '#shared/language.ts'
import type { UndoOutcome } from '#shared/plans.ts'
import { CURRENT_VERSION } from '../log/log.ts'
import { parseGenerationName } from '../log/names.ts'
import { Messages } from './compare.ts'
import { diskFailure } from './durable.ts'
import { isRunning, latestPhase, tryErrands } from './errands.ts'
import { beginsWith, fileState, holds, isWithin } from './files.ts'
import { assertNoOldWriter } from './guard.ts'
import { History } from './history.ts'
import { Entry, type Errand, type RepairRecord, type Work } from './journal.ts'
import { recover } from './recover.ts'
import { pathsOf, type MoveStep, type WriteStep } from './steps.ts'
import { Transaction } from './transaction.ts'
import { generationsIn } from './walk.ts'

/** The undo would lose something, and is done only when forced. */
class WouldLose extends WorkbenchError {}

const reversed = (errand: Errand): Errand =>
  errand.kind === 'workspace' ? { ...errand, from: errand.to, to: errand.from } : errand

/** Turns the steps of one repair round, and checks that this loses nothing. */
class Reversal {
  private readonly transaction: Transaction
  private readonly record: RepairRecord
  private readonly force: boolean
  private readonly history: History

  constructor(transaction: Transaction, record: RepairRecord, force: boolean, history: History) {
    this.transaction = transaction
    this.record = record
    this.force = force
    this.history = history
  }

  async build(): Promise<void> {
    for (const step of this.record.steps.toReversed()) {
      if (step.kind === 'move') this.moveBack(step)
      else await this.writeBack(step)
    }
  }

  private wouldLose(code: FailureCode, params: Params): void {
    if (!this.force) throw new WouldLose(code, params)
  }

  private assertLatest(path: string): void {
    if (this.history.isChangedAfter(this.transaction.entry, path))
      throw new WorkbenchError('undo-later-first', { path })
  }

  private moveBack({ from, to }: MoveStep): void {
    const { transaction } = this
    this.assertLatest(to)
    if (transaction.lookAt(to)) transaction.move(to, from)
    else if (!transaction.lookAt(from)) this.wouldLose('undo-missing', { path: to })
  }

  private async writeBack({ path, before, after }: WriteStep): Promise<void> {
    const { transaction } = this
    const backup = before && join(transaction.entry.folder, before.file)
    if (backup && !holds(backup, before)) throw new WorkbenchError('backup-damaged', { path: backup })
    const current = transaction.lookAt(path)
    if (current) transaction.watch(current)
    if (before ? current && holds(current, before) : !current) return
    if (after ? !(current && holds(current, after)) : current) {
      this.assertLatest(path)
      if (!current) this.wouldLose('undo-missing', { path })
      else if (!after || !beginsWith(current, after)) this.wouldLose('undo-changed', { path })
      else if (!this.force) {
        const bytes = (fileState(current)?.size ?? 0) - after.size
        this.wouldLose('undo-grown', { path, bytes, messages: (await Messages.of(current)).from(after.size) })
      }
    }
    if (after && current) await this.setSuccessorsAside(path, current)
    transaction.replace(path, before)
  }

  /** DSH would go on reading a generation that it has made from the repaired log. */
  private async setSuccessorsAside(path: string, current: string): Promise<void> {
    const own = parseGenerationName(basename(path))
    if (!own || own.version >= CURRENT_VERSION || this.record.locks.length === 0) return
    const generations = generationsIn(dirname(current))
    for (const newer of generations.filter(
      ({ version, compressed }) => version > own.version && compressed === own.compressed,
    )) {
      const there = join(dirname(path), basename(newer.path))
      if (!this.transaction.lookAt(there)) continue
      this.transaction.watch(newer.path)
      this.assertLatest(there)
      const [repaired, successor] = [await Messages.of(current), await Messages.of(newer.path)]
      const messages = successor.laterThan(repaired)
      if (messages > 0 || successor.lastTime > repaired.lastTime || newer.version > CURRENT_VERSION) {
        this.wouldLose('undo-newer-generation', { path: newer.path, messages })
      }
      this.transaction.replace(there, undefined)
    }
  }
}

async function undoOne(entry: Entry, record: RepairRecord, force: boolean, history: History): Promise<void> {
  const { home, locks, folders, receipt } = record
  const work = await Transaction.run(entry, 'undo', locks, async (transaction) => {
    await new Reversal(transaction, record, force, history).build()
    const paths = transaction.steps.flatMap(pathsOf)
    for (const path of new Set([receipt.path, ...paths])) await assertNoOldWriter(path, { root: receipt.root, home })
    if (
      home &&
      paths.some((path) => isWithin(join(home, 'storages'), path)) &&
      (await isRunning(home, entry.dataFolder))
    ) {
      throw new WorkbenchError('dsh-running')
    }
    const made: Work = { steps: transaction.steps, errands: record.errands.map(reversed), home, locks, folders }
    await transaction.commit(made)
    return made
  })
  await tryErrands(entry, 'undo', work)
}

/** Restores the exact bytes, newest repair first. Whatever it replaces is kept in the repair's backup folder. */
export async function undo(dataFolder: string, receiptIds: string[], force: boolean): Promise<UndoOutcome[]> {
  await recover(dataFolder)
  const history = new History(dataFolder)
  const outcomes: UndoOutcome[] = []
  for (const receiptId of [...new Set(receiptIds)].sort().reverse()) {
    let subject: Omit<UndoOutcome, 'status'> = { receiptId, path: '' }
    try {
      const entry = new Entry(dataFolder, receiptId)
      subject.path = entry.folder
      if (!existsSync(entry.folder)) throw new WorkbenchError('no-such-backup', { id: receiptId })
      const record = entry.read('repair')
      subject = { receiptId, path: record.receipt.path, id: record.receipt.sessionId }
      if (existsSync(entry.marker('repair'))) throw new WorkbenchError('backup-busy', { folder: entry.folder })
      if (latestPhase(entry) === 'repair' || existsSync(entry.marker('undo')))
        await undoOne(entry, record, force, history)
      outcomes.push({ ...subject, status: 'restored' })
    } catch (error) {
      outcomes.push({
        ...subject,
        status: 'refused',
        reason: diskFailure(error),
        forceable: error instanceof WouldLose,
      })
    }
  }
  return outcomes
}
