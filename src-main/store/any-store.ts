import { basename, dirname } from 'node:path'
import { entriesOf } from './files.ts'
import { isProjectFolderName } from './layout.ts'

/** One project folder that someone copied to the desktop does not make the desktop a sessions folder. */
function isSessionsFolder(path: string): boolean {
  const folders = entriesOf(path).filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
  const projects = folders.filter(({ name }) => isProjectFolderName(name)).length
  return projects > 0 && (projects === folders.length || basename(path).toLowerCase() === 'sessions')
}

/** Whether a real path is, or lies in, any DSH sessions folder or project folder. */
export function liesInStore(path: string): boolean {
  const parent = dirname(path)
  return isProjectFolderName(basename(path)) || isSessionsFolder(path) || (parent !== path && liesInStore(parent))
}
