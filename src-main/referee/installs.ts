import { exec } from 'node:child_process'
import { existsSync } from 'node:fs'
import { readdir, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, posix, win32 } from 'node:path'
import { promisify } from 'node:util'
import type { Candidate } from './protocol.ts'

const PRODUCT = 'DeepSeek Harness'

export interface Machine {
  platform: NodeJS.Platform
  home: string
  env: Record<string, string | undefined>
}

/** Where to look. A `*` segment stands for every folder at that level. */
export interface Place {
  kind: Candidate['kind']
  path: string
}

/** Never a DSH home or an opened folder: those hold what others wrote. */
export function usualPlaces({ platform, home, env }: Machine): Place[] {
  const paths = platform === 'win32' ? win32 : posix
  const under = (kind: Place['kind'], base: string | undefined, ...rest: string[]): Place[] =>
    base && paths.isAbsolute(base) ? [{ kind, path: paths.join(base, ...rest) }] : []
  // npm and npx put the current folder's own packages on the PATH, and that may be a folder someone sent.
  const onPath = (env.PATH ?? '').split(paths.delimiter).filter((folder) => paths.basename(folder) !== '.bin')
  const configuredCache = under('npx', env.npm_config_cache, '_npx', '*')
  if (platform === 'win32') {
    return [
      ...under('desktop', env.LOCALAPPDATA, 'Programs', PRODUCT),
      ...under('global', env.APPDATA, 'npm'),
      ...under('global', env.npm_config_prefix),
      ...under('global', env.LOCALAPPDATA, 'pnpm', 'global', '*'),
      ...onPath.flatMap((folder) => under('global', folder, 'dsh.cmd')),
      ...under('npx', env.LOCALAPPDATA, 'npm-cache', '_npx', '*'),
      ...configuredCache,
    ]
  }
  // An app started from the desktop does not get the PATH of the user's shell.
  const prefixes = [env.npm_config_prefix, '/usr', '/usr/local', '/opt/homebrew', paths.join(home, '.npm-global')]
  const appFolders = platform === 'darwin' ? ['/Applications', paths.join(home, 'Applications')] : []
  return [
    ...appFolders.flatMap((folder) => under('desktop', folder, `${PRODUCT}.app`)),
    ...prefixes.flatMap((prefix) => under('global', prefix, 'lib')),
    ...under('global', home, '.nvm/versions/node/*/lib'),
    ...under('global', home, platform === 'darwin' ? 'Library' : '.local/share', 'pnpm/global/*'),
    ...onPath.flatMap((folder) => under('global', folder, 'dsh')),
    ...under('npx', home, '.npm/_npx/*'),
    ...configuredCache,
  ]
}

/** The folders of the desktop app in what `reg query /s` prints for the uninstall entries. */
export function foldersInRegistry(listing: string): string[] {
  return listing
    .split(/^HKEY_/m)
    .filter((entry) => new RegExp(`^\\s+DisplayName\\s+REG_SZ\\s+${PRODUCT}`, 'm').test(entry))
    .flatMap((entry) => /^\s+InstallLocation\s+REG_SZ +"?(\S.*?)"?\s*$/m.exec(entry)?.[1] ?? [])
}

/** The Windows installer takes any folder. Code page 65001 keeps a Chinese one readable. */
async function registeredPlaces(): Promise<Place[]> {
  const query = 'chcp 65001 >nul & reg query HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall /s'
  const options = { cwd: process.env.SystemRoot, windowsHide: true, timeout: 5000, maxBuffer: 2 ** 24 }
  const { stdout } = await promisify(exec)(query, options).catch(() => ({ stdout: '' }))
  return foldersInRegistry(stdout).map((path) => ({ kind: 'desktop', path }))
}

async function expand({ kind, path }: Place): Promise<Place[]> {
  const [parent = '', rest] = path.split('*')
  if (rest === undefined) return [{ kind, path }]
  const names = await readdir(parent).catch(() => [])
  return names.map((name) => ({ kind, path: parent + name + rest }))
}

const DESKTOP_LAYOUTS = [
  { resources: 'Contents/Resources', executable: `Contents/MacOS/${PRODUCT}` },
  { resources: 'resources', executable: `${PRODUCT}.exe` },
]

async function installIn(folder: string, kind: Place['kind']): Promise<Candidate | undefined> {
  for (const layout of DESKTOP_LAYOUTS) {
    const executable = join(folder, layout.executable)
    const manifest = join(folder, layout.resources, 'app.asar/dsh/package.json')
    if (existsSync(executable))
      return { kind: kind === 'chosen' ? kind : 'desktop', path: folder, manifest, executable }
  }
  const isPackage = basename(folder) === 'dsh' && basename(dirname(folder)) === '@deepseek-ai'
  const packageFolder = isPackage ? folder : join(folder, 'node_modules/@deepseek-ai/dsh')
  if (!existsSync(join(packageFolder, 'package.json'))) return undefined
  const path = await realpath(packageFolder)
  return { kind, path, manifest: join(path, 'package.json') }
}

/** The deepest launcher is `<app>/Contents/Resources/runtime/cli/bin/dsh`. */
const MAX_LAUNCHER_DEPTH = 6

/** The install at a path. A launcher, or anything the user picks, may also lie inside one. */
export async function installAt({ kind, path }: Place): Promise<Candidate | undefined> {
  let folder = await realpath(path).catch(() => undefined)
  const climbs = kind === 'chosen' || /^dsh(\.cmd)?$/.test(basename(path)) ? MAX_LAUNCHER_DEPTH : 0
  for (let depth = 0; folder && depth <= climbs; depth++, folder = dirname(folder)) {
    const found = await installIn(folder, kind)
    if (found) return found
  }
  return undefined
}

export async function findCandidates(
  machine: Machine = { platform: process.platform, home: homedir(), env: process.env },
): Promise<Candidate[]> {
  const places = [...usualPlaces(machine), ...(machine.platform === 'win32' ? await registeredPlaces() : [])]
  const expanded = (await Promise.all(places.map(expand))).flat()
  const found = (await Promise.all(expanded.map(installAt))).filter((candidate) => candidate !== undefined)
  return found.filter((candidate, at) => found.findIndex((other) => other.path === candidate.path) === at)
}
