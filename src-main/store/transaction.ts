import { randomBytes } from 'node:crypto'
import { existsSync, lstatSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { disk, type Attributes } from './disk.ts'
import { attributesOf, copyVerified, diskFailure, ensureFolder, patiently, together } from './durable.ts'
import { chunksOf, digestOf, fileIdentity, isWithin, realPath } from './files.ts'
import {
  Entry,
  STAGED_PREFIX,
  backupsFolder,
  journalFolder,
  type Phase,
  type RepairRecord,
  type Work,
} from './journal.ts'
import { tryLock, withLocks } from './lock.ts'
import { abandon, finish, noteProgress, settle } from './settle.ts'
import { isInEffect, runStep, type Kept, type Step } from './steps.ts'

const MAX_NAME = 60

/** Some steps may be in effect. The journal has them, and the next start deals with them. */
export class UnsettledError extends WorkbenchError {}

/** Sorts by time. */
export const newEntry = (dataFolder: string): Entry =>
  new Entry(dataFolder, `${new Date().toISOString().replace(/[-:.]/g, '')}-${randomBytes(4).toString('hex')}`)

/** Collects steps, with a backup of all they replace, and then makes all of them or none. */
export class Transaction {
  readonly entry: Entry
  readonly steps: Step[] = []
  private readonly phase: Phase
  private readonly backups: Kept[] = []
  /** Each file that the steps rest on, where it lies now, and its identity. */
  private readonly watched = new Map<string, string | undefined>()
  private staged = 0
  private begun = false

  private constructor(entry: Entry, phase: Phase) {
    this.entry = entry
    this.phase = phase
  }

  /** Runs `build` under DSH's locks. Unless it commits, nothing is left behind. */
  static run<Value>(
    entry: Entry,
    phase: Phase,
    locks: string[],
    build: (transaction: Transaction) => Promise<Value>,
  ): Promise<Value> {
    return withLocks(locks, async () => {
      await ensureFolder(journalFolder(entry.dataFolder))
      await ensureFolder(backupsFolder(entry.dataFolder))
      const release = await tryLock(entry.marker(phase))
      if (!release) throw new WorkbenchError('backup-busy', { folder: entry.folder })
      const transaction = new Transaction(entry, phase)
      try {
        if (existsSync(entry.recordFile(phase))) {
          transaction.begun = true
          throw new WorkbenchError('backup-busy', { folder: entry.folder })
        }
        disk.append(entry.marker(phase), '')
        if (phase === 'repair') disk.makeFolder(entry.folder)
        return await build(transaction)
      } finally {
        // If this fails too, the marker stays and the next start clears up.
        if (!transaction.begun) await abandon(entry, phase).catch(() => undefined)
        release()
      }
    })
  }

  get backupSize(): number {
    return this.backups.reduce((sum, { size }) => sum + size, 0)
  }

  /** Where the file that will lie at `path` after the steps so far can be read now; undefined if none will. */
  lookAt(path: string): string | undefined {
    for (const step of this.steps.toReversed()) {
      if (step.kind === 'write') {
        if (step.path === path) return step.after && join(this.entry.folder, step.after.file)
      } else if (isWithin(step.to, path)) path = join(step.from, relative(step.to, path))
      else if (isWithin(step.from, path)) return undefined
    }
    return existsSync(path) ? path : undefined
  }

  /** The work stops unless this file stays as it is until its own step. */
  watch(path: string, identity = fileIdentity(path)): void {
    this.watched.getOrInsert(path, identity)
    if (fileIdentity(path) !== this.watched.get(path)) throw new WorkbenchError('source-changed', { path })
  }

  /** A private place for a file that is to be published. */
  stagingPath(name: string): string {
    return join(this.entry.folder, `${STAGED_PREFIX}${this.staged++}-${name}`)
  }

  keepStaged(staged: string, attributes: Attributes): Kept {
    return { ...attributes, ...digestOf(chunksOf(staged)), file: basename(staged) }
  }

  backUp(path: string): Kept | undefined {
    const current = this.lookAt(path)
    if (!current) return undefined
    this.watch(current)
    const label = this.phase === 'undo' ? `undone-${randomBytes(4).toString('hex')}` : this.backups.length
    const file = `${label}-${basename(path).slice(-MAX_NAME)}`
    const kept = { ...copyVerified(current, join(this.entry.folder, file)), ...attributesOf(current), file }
    this.backups.push(kept)
    return kept
  }

  /** Replaces the file, or with no `after` sets it aside. A link is written through. */
  replace(path: string, after: Kept | undefined, before = this.backUp(path)): void {
    const linked = after && before && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    if (linked) {
      this.watched.set(realPath(path), this.watched.get(path))
      this.watched.delete(path)
    }
    if (before || after) this.steps.push({ kind: 'write', path: linked ? realPath(path) : path, before, after })
  }

  create(path: string, after: Kept): void {
    if (this.lookAt(path)) throw new WorkbenchError('name-taken', { path })
    this.steps.push({ kind: 'write', path, after })
  }

  move(from: string, to: string): void {
    if (this.lookAt(to)) throw new WorkbenchError('name-taken', { path: to })
    this.steps.push({ kind: 'move', from, to })
  }

  async commit(record: Omit<RepairRecord, 'steps'> | Omit<Work, 'steps'>): Promise<void> {
    const { entry, phase } = this
    const work = { ...record, steps: this.steps }
    const draft = this.stagingPath(`${phase}.json`)
    entry.write(phase, work, draft)
    await together([
      ...this.backups.map(({ file }) => disk.sync(join(entry.folder, file))),
      disk.sync(draft),
      disk.syncFolder(journalFolder(entry.dataFolder)),
      ...(phase === 'repair' ? [disk.syncFolder(backupsFolder(entry.dataFolder))] : []),
    ])
    // The record appears whole, and only once its backups and its marker are durable.
    await patiently(() => disk.rename(draft, entry.recordFile(phase)))
    await disk.syncFolder(entry.folder)
    this.begun = true
    try {
      for (const [made, step] of this.steps.entries()) {
        if (made > 0) await noteProgress(entry.marker(phase), made)
        await runStep(step, entry.folder, () => this.lastCheck(step))
        this.follow(step)
      }
      finish(entry, phase, work)
    } catch (error) {
      const stands = await settle(entry, phase, work, isInEffect).catch(() => {
        const { path = entry.folder, cause = diskFailure(error).code } = diskFailure(error).params
        throw new UnsettledError('unsettled', { path, cause, folder: entry.folder })
      })
      if (!stands) throw error
    }
  }

  /** The first step checks every file; a later one checks the file it replaces. */
  private lastCheck(step: Step): void {
    const paths = step === this.steps[0] ? this.watched.keys() : step.kind === 'write' ? [step.path] : []
    for (const path of paths) if (this.watched.has(path)) this.watch(path)
  }

  private follow(step: Step): void {
    if (step.kind === 'write') {
      this.watched.delete(step.path)
      return
    }
    for (const [path, identity] of [...this.watched]) {
      if (!isWithin(step.from, path)) continue
      this.watched.delete(path)
      const moved = join(step.to, relative(step.from, path))
      // Renaming a file itself changes its identity; renaming its folder does not.
      this.watched.set(moved, path === step.from ? fileIdentity(moved) : identity)
    }
  }
}
