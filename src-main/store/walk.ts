import { existsSync, readdirSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import { parseGenerationName, type Generation } from '../log/names.ts'
import { entriesOf, errorCode, isFolder, isWithin, realPath } from './files.ts'

export const SQLITE_FOLDER = '.segments'
/** Starts the name of a link that a repair has put a real folder in the place of. */
export const PARKED_LINK = '.workbench-link-'
const RESERVED_FOLDERS = [SQLITE_FOLDER, '.creation-locks']

export type GenerationFile = Generation & { path: string }

export interface SessionFolder {
  path: string
  /** Highest first; of two with one version, the compressed one first. */
  generations: GenerationFile[]
  /** The link, this folder or its project, that DSH's list does not follow. */
  link?: string
}

/** What the names in a store say, before any file is opened. */
export class Walk {
  readonly folders: SessionFolder[] = []
  /** Logs directly in a project folder. */
  readonly flat: string[] = []
  /** Files that look like logs, under a name or at a depth that DSH never reads. */
  readonly ignored: string[] = []
  /** Links to nowhere under the name that DSH picks, each with the older logs that it hides. */
  readonly dangling: { path: string; hides: string[] }[] = []
  readonly temporary: string[] = []
  readonly unreadable: { path: string; cause: string; isSession: boolean }[] = []

  root(root: string): this {
    for (const entry of this.list(root)) {
      const path = join(root, entry.name)
      if (entry.isFile() && hasLogEnding(entry.name)) this.ignored.push(path)
      if (RESERVED_FOLDERS.includes(entry.name)) continue
      if (entry.isDirectory()) this.project(path, root)
      else if (leadsOut(entry, path, root)) this.project(path, root, path)
    }
    return this
  }

  project(project: string, root: string, link?: string): this {
    for (const entry of this.list(project)) {
      const path = join(project, entry.name)
      if (entry.isDirectory()) this.session(path, link)
      else if (leadsOut(entry, path, root)) this.session(path, link ?? path)
      else if (entry.isFile() && hasLogEnding(entry.name) && !link) this.flat.push(path)
    }
    return this
  }

  session(folder: string, link?: string): this {
    const generations: GenerationFile[] = []
    const lookalikes: string[] = []
    const dangling: GenerationFile[] = []
    const entries = this.list(folder, true)
    for (const entry of entries) {
      const path = join(folder, entry.name)
      const generation = parseGenerationName(entry.name)
      if (generation) {
        if (!entry.isSymbolicLink() || existsSync(path)) generations.push({ ...generation, path })
        else dangling.push({ ...generation, path })
      } else if (entry.isFile() && /^(session\.|\.workbench-).*\.tmp$/.test(entry.name)) this.temporary.push(path)
      else if (entry.isFile() && /^session.*\.jsonl/i.test(entry.name)) lookalikes.push(path)
    }
    generations.sort((a, b) => b.version - a.version || Number(b.compressed) - Number(a.compressed))
    if (generations.length > 0) this.folders.push({ path: folder, generations, link })
    else if (!link) this.ignored.push(...lookalikes, ...logsBelow(folder, entries))
    for (const { path } of dangling.filter(({ version }) => version > (generations[0]?.version ?? -1)))
      this.dangling.push({ path, hides: generations.map((file) => file.path) })
    return this
  }

  private list(folder: string, isSession = false): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') this.unreadable.push({ path: folder, cause: errorCode(error), isSession })
      return []
    }
  }
}

/** Unpacking an archive often leaves a session one folder too deep. */
const logsBelow = (folder: string, entries: Dirent[]): string[] =>
  entries
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => entriesOf(join(folder, name)))
    .filter((entry) => entry.isFile() && parseGenerationName(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))

export const generationsIn = (folder: string): GenerationFile[] =>
  new Walk().session(folder).folders.flatMap(({ generations }) => generations)

export const hasLogEnding = (name: string): boolean => /\.jsonl(\.zstd)?$/.test(name)

/** A link to somewhere inside the root adds nothing: those sessions are seen in their own place. */
const leadsOut = (entry: Dirent, path: string, root: string): boolean =>
  entry.isSymbolicLink() &&
  !entry.name.startsWith(PARKED_LINK) &&
  isFolder(path) &&
  !isWithin(realPath(root), realPath(path))
