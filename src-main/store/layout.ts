import { join } from 'node:path'

export const LOCK_NAME = 'session.lock'
const NO_CWD_FOLDER = '_no-cwd'
const MAX_PROJECT_KEY = 251

const escapeUnits = (text: string): string =>
  text.replace(/[^A-Za-z0-9._-]/g, (unit) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)

export const sessionFolderName = (id: string): string =>
  id === '.' || id === '..' ? '~002E'.repeat(id.length) : escapeUnits(id)

export const idOfFolderName = (name: string): string =>
  name.replace(/~([0-9A-F]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

/** The mapping is lossy: a `cwd` cannot be read back from the name. */
export function projectFolderName(cwd: string | undefined): string {
  if (cwd === undefined) return NO_CWD_FOLDER
  const key = escapeUnits(cwd.replace(/[/\\:]+/g, '-')).replace(/^-+/, '') || 'root'
  return `--${key.slice(0, MAX_PROJECT_KEY)}--`
}

export const isProjectFolderName = (name: string): boolean => name === NO_CWD_FOLDER || /^--.+--$/.test(name)

/** Where DSH expects the logs of the session with this header. */
export const sessionFolder = (root: string, { id, cwd }: { id: string; cwd?: string }): string =>
  join(root, projectFolderName(cwd), sessionFolderName(id))

/** The projection cache file of a session; DSH keeps none for an id with other characters. */
export const cacheFile = (home: string, id: string): string | undefined =>
  /^[\w-]+$/.test(id) ? join(cacheFolder(home), `${id}.json`) : undefined

export const cacheFolder = (home: string): string => join(home, 'storages', 'session_projcache', 'sessions')

/** The one cache file of DSH 0.1.1 and older. */
export const legacyCacheFile = (home: string): string => join(home, 'storages', 'session_projcache.json')

export const workspaceFile = (home: string): string => join(home, 'storages', 'workspace.json')
