import { homedir } from 'node:os'
import { basename, dirname, join, posix, win32 } from 'node:path'
import type { Copy } from './copies.ts'
import { PLATFORM } from './heads.ts'
import { projectFolderName } from './layout.ts'

export const isForeign = (cwd: string | undefined): cwd is string =>
  cwd !== undefined && PLATFORM === 'posix' && win32.isAbsolute(cwd) && !posix.isAbsolute(cwd)

/** The project folders that headers and the workspace registry name. */
export class Projects {
  private readonly byFolderName: Map<string, string>

  constructor(copies: Copy[], workspaces: Iterable<string>) {
    const cwds = copies.flatMap(({ head }) => (head.status === 'listed' ? (head.cwd ?? []) : []))
    this.byFolderName = new Map([...new Set([...workspaces, ...cwds])].map((cwd) => [projectFolderName(cwd), cwd]))
  }

  /** The `cwd` that the project folder around this log stands for. */
  cwdAround({ folder, path }: Copy): string | undefined {
    return this.byFolderName.get(basename(dirname(folder ?? path)))
  }

  /** The one project of that name here, or else the same place under the user's folder. */
  counterpartOf(windowsCwd: string): string {
    const [only, another] = [...this.byFolderName.values()].filter(
      (cwd) => posix.isAbsolute(cwd) && basename(cwd).toLowerCase() === win32.basename(windowsCwd).toLowerCase(),
    )
    if (only !== undefined && another === undefined) return only
    const { root } = win32.parse(windowsCwd)
    const below = win32
      .normalize(windowsCwd)
      .slice(root.length)
      .replace(/^Users\\[^\\]+/i, '')
    return join(homedir(), ...below.split('\\'))
  }
}
