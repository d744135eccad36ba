import { homedir } from 'node:os'
import { join, posix, resolve, win32 } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { isWithin, realPath } from './files.ts'

const NAME = 'dsh-repair-workbench'

/** On Windows it is the local folder, which does not roam with the profile: backups can be large. */
export function systemDataFolder(platform: string, env: NodeJS.ProcessEnv, userHome: string): string {
  if (platform === 'win32') return win32.join(env.LOCALAPPDATA || win32.join(userHome, 'AppData', 'Local'), NAME)
  if (platform === 'darwin') return posix.join(userHome, 'Library', 'Application Support', NAME)
  const chosen = env.XDG_DATA_HOME
  return posix.join(chosen && posix.isAbsolute(chosen) ? chosen : posix.join(userHome, '.local', 'share'), NAME)
}

/** Where the app and the command keep backups, the journal and the cache. */
export function dataFolder(): string {
  const chosen = process.env.DSH_WORKBENCH_DATA
  return chosen?.trim() ? resolve(chosen) : systemDataFolder(process.platform, process.env, homedir())
}

export const demoHome = (dataFolder: string): string => join(dataFolder, 'demo')

/** DSH would take a folder of ours inside its root for a project, and the backups in it for misplaced logs. */
export function assertOutsideStore(folder: string, root: string | undefined): void {
  if (root && isWithin(realPath(root), realPath(folder)))
    throw new WorkbenchError('data-inside-store', { folder, root })
}
