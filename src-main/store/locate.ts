import { readdirSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Location } from '#shared/sessions.ts'
import { parseGenerationName } from '../log/names.ts'
import { rootsOf } from './config.ts'
import { entriesOf, errorCode, isFolder, samePlace } from './files.ts'
import { expandHome, homeFrom } from './home-path.ts'
import { isProjectFolderName } from './layout.ts'
import { hasLogEnding } from './walk.ts'

type Store = Pick<Location, 'root' | 'home'>

/** Windows' "Copy as path" adds the quotes. */
const absolute = (typed: string): string => resolve(expandHome(typed.replace(/^\s*"(.*)"\s*$/, '$1'), homedir()))

const usualHomes = (): string[] => [homeFrom(process.env.DSH_HOME, homedir()), homeFrom(undefined, homedir())]

const subfolders = (folder: string): string[] =>
  entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? entry.name : []))

const holdsProjects = (folder: string): boolean => entriesOf(folder).some(({ name }) => isProjectFolderName(name))
const holdsGeneration = (folder: string): boolean => entriesOf(folder).some(({ name }) => parseGenerationName(name))
const holdsSessions = (folder: string): boolean =>
  subfolders(folder).some((name) => holdsGeneration(join(folder, name)))

/** The roots of a home that are in use, the configured one first. */
export const rootsInUse = (home: string): string[] =>
  rootsOf(home).flatMap(({ root }) => (holdsProjects(root) ? root : []))

function homeOf(root: string): string | undefined {
  const parent = basename(root) === 'sessions' ? dirname(root) : undefined
  return usualHomes().find((home) => rootsOf(home).some((each) => samePlace(each.root, root))) ?? parent
}

/** Only a folder that is known to be a root: a project folder copied to the desktop must not make the desktop one. */
function storeAt(root: string): Store | undefined {
  const home = homeOf(root)
  const named = process.env.DSH_SESSION_ROOT
  const known = home !== undefined || (named ? samePlace(absolute(named), root) : false)
  return known && holdsProjects(root) ? { root, home } : undefined
}

/** Whether it is a folder. Throws unless the path can be read. */
function inspect(path: string): boolean {
  try {
    const stats = statSync(path)
    if (stats.isDirectory()) readdirSync(path)
    else if (!stats.isFile()) throw new WorkbenchError('not-a-file', { path })
    return stats.isDirectory()
  } catch (error) {
    if (error instanceof WorkbenchError) throw error
    const cause = errorCode(error)
    throw new WorkbenchError(cause === 'ENOENT' || cause === 'ENOTDIR' ? 'no-such-path' : 'unreadable', { path, cause })
  }
}

function storeAround(file: string): Store | undefined {
  const above = dirname(dirname(file))
  const inSession = parseGenerationName(basename(file)) && storeAt(dirname(above))
  return inSession ?? (hasLogEnding(file) ? storeAt(above) : undefined)
}

function folderKind(path: string): Omit<Location, 'path' | 'demo'> {
  const [root] = rootsInUse(path)
  if (root) return { kind: 'home', root, home: path }
  const known = storeAt(path)
  if (known) return { kind: 'root', ...known }
  const above = storeAt(dirname(path))
  if (above) return { kind: 'project', ...above }
  if (holdsGeneration(path)) return { kind: 'session', ...storeAt(dirname(dirname(path))) }
  const folders = subfolders(path)
  const projects = folders.filter(isProjectFolderName).length
  if (projects > 0 && 2 * projects >= folders.length) return { kind: 'root', root: path }
  if (folders.some((name) => holdsSessions(join(path, name)))) return { kind: 'root' }
  if (holdsSessions(path) || entriesOf(path).some(({ name }) => hasLogEnding(name))) return { kind: 'project' }
  throw new WorkbenchError('no-sessions', { path })
}

/** Tells a DSH home, a sessions root, a project folder, a session folder and a single log apart. */
export function locate(typed: string): Location {
  const path = absolute(typed)
  return { ...(inspect(path) ? folderKind(path) : { kind: 'file', ...storeAround(path) }), path, demo: false }
}

/** The root that the command works on: `--root`, `--dsh-home`, `$DSH_SESSION_ROOT`, then the usual home. */
export function defaultRoot(chosen: Store = {}): Location {
  const givenHome = chosen.home === undefined ? undefined : absolute(chosen.home)
  const named = chosen.root ?? (givenHome ? undefined : process.env.DSH_SESSION_ROOT?.trim() || undefined)
  const home = givenHome ?? homeFrom(process.env.DSH_HOME, homedir())
  const root = named === undefined ? (rootsInUse(home)[0] ?? join(home, 'sessions')) : absolute(named)
  if (named === undefined && !isFolder(root)) throw new WorkbenchError('no-store', { path: root })
  if (!inspect(root)) throw new WorkbenchError('not-a-root', { path: root })
  // Anything else taken for a root would have its files moved about as faults of the store.
  if (!holdsProjects(root) && subfolders(root).length + Number(holdsGeneration(root)) > 0) return locate(root)
  return { kind: 'root', path: root, root, home: named === undefined ? home : (givenHome ?? homeOf(root)), demo: false }
}
