import { hash } from 'node:crypto'
import { join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, isCount } from '#shared/json.ts'
import type { Receipt } from '#shared/plans.ts'
import { disk } from './disk.ts'
import { entriesOf, readJson, type Digest } from './files.ts'
import type { Step } from './steps.ts'

const FORMAT_VERSION = 1

/** Marks the files of a backup folder that are of no use once the work has ended. */
export const STAGED_PREFIX = 'staged-'

/** A change to a file that a running DSH would write back from memory. It waits until DSH is stopped. */
export type Errand =
  | { kind: 'cache'; file: string }
  /** `from` and `to` are workspace ids; an absent one stands for "Ungrouped". */
  | { kind: 'workspace'; id: string; from?: string; to?: string }

/** What one repair, or its undo, does. It is on disk before the first step, and never changes. */
export interface Work {
  steps: Step[]
  errands: Errand[]
  home?: string
  /** The lock files to hold during the steps. */
  locks: string[]
  /** Folders to remove if the steps leave them empty, innermost first. */
  folders: string[]
}

export interface RepairRecord extends Work {
  receipt: Omit<Receipt, 'backupFolder' | 'state' | 'pending' | 'confirmedAt'>
  /** The log that was rewritten: the name of its backup, or its own path if it was left untouched. */
  source?: Digest & { file: string }
}

interface Records {
  repair: RepairRecord
  undo: Work
  confirmed: { time: number }
}

export type Phase = 'repair' | 'undo'

/** One repair's place in the data folder. */
export class Entry {
  readonly dataFolder: string
  readonly id: string
  readonly folder: string

  constructor(dataFolder: string, id: string) {
    if (!/^[\w-]+$/.test(id)) throw new WorkbenchError('no-such-backup', { id })
    this.dataFolder = dataFolder
    this.id = id
    this.folder = join(backupsFolder(dataFolder), id)
  }

  /**
   * A marker exists while that work is unfinished. Whoever does the work holds the marker's lock, and its size is the
   * number of steps known to be made.
   */
  marker(kind: Phase | 'errands'): string {
    return join(journalFolder(this.dataFolder), `${this.id}.${kind}`)
  }

  recordFile(name: keyof Records): string {
    return join(this.folder, `${name}.json`)
  }

  write<Name extends keyof Records>(name: Name, body: Records[Name], file = this.recordFile(name)): void {
    const text = JSON.stringify(body)
    const record = `{"version":${FORMAT_VERSION},"sha256":"${hash('sha256', text)}","body":${text}}\n`
    disk.append(file, record, 'wx')
  }

  read<Name extends keyof Records>(name: Name): Records[Name] {
    const path = this.recordFile(name)
    const { version, sha256, body } = asObject(readJson(path))
    if (isCount(version) && version > FORMAT_VERSION) throw new WorkbenchError('journal-too-new', { path })
    if (version !== FORMAT_VERSION || sha256 !== hash('sha256', JSON.stringify(body ?? null))) {
      throw new WorkbenchError('journal-damaged', { path, folder: this.folder })
    }
    return body as unknown as Records[Name]
  }
}

export const backupsFolder = (dataFolder: string): string => join(dataFolder, 'backups')
export const journalFolder = (dataFolder: string): string => join(dataFolder, 'journal')

/** Newest first. */
export function unfinished(dataFolder: string, kind: Phase | 'errands'): Entry[] {
  const pattern = new RegExp(`^([\\w-]+)\\.${kind}$`)
  const ids = entriesOf(journalFolder(dataFolder)).flatMap(({ name }) => pattern.exec(name)?.[1] ?? [])
  return ids
    .sort()
    .reverse()
    .map((id) => new Entry(dataFolder, id))
}
