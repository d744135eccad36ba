import { existsSync, readdirSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import { parseGenerationName, type Generation } from '../log/names.ts'
import { errorCode, isFolder, isWithin, realPath } from './files.ts'

export const SQLITE_FOLDER = '.segments'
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
    for (const entry of this.list(folder, true)) {
      const path = join(folder, entry.name)
      const generation = parseGenerationName(entry.name)
      if (generation) {
        if (!entry.isSymbolicLink() || existsSync(path)) generations.push({ ...generation, path })
      } else if (entry.isFile() && /^(session\.|\.workbench-).*\.tmp$/.test(entry.name)) this.temporary.push(path)
      else if (entry.isFile() && /^session.*\.jsonl/i.test(entry.name)) lookalikes.push(path)
    }
    generations.sort((a, b) => b.version - a.version || Number(b.compressed) - Number(a.compressed))
    if (generations.length > 0) this.folders.push({ path: folder, generations, link })
    else if (!link) this.ignored.push(...lookalikes)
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

export const generationsIn = (folder: string): GenerationFile[] =>
  new Walk().session(folder).folders.flatMap(({ generations }) => generations)

export const hasLogEnding = (name: string): boolean => /\.jsonl(\.zstd)?$/.test(name)

/** A link to somewhere inside the root adds nothing: those sessions are seen in their own place. */
const leadsOut = (entry: Dirent, path: string, root: string): boolean =>
  entry.isSymbolicLink() && isFolder(path) && !isWithin(realPath(root), realPath(path))
