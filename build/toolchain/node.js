import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasMicromamba, installFromCondaForge } from './conda.js'
import { outputOf, PROJECT, putOnPath, run, Stop, TOOLCHAIN } from './shell.js'

/** @typedef {Record<string, { version?: string, optional?: boolean } | undefined>} LockedPackages */

/**
 * Whether that Node has zstd and runs TypeScript: 22.19 and later, but for the short-lived 23.
 * @param {string} version as `node --version` prints it
 * @returns {boolean}
 */
export function isRecentNode(version) {
  const [major = 0, minor = 0] = version.slice(1).split('.').map(Number)
  return major >= 24 || (major === 22 && minor >= 19)
}

/**
 * @param {LockedPackages} locked
 * @param {LockedPackages} installed
 * @returns {boolean}
 */
export const matchesLock = (locked, installed) =>
  Object.entries(locked).every(
    ([path, entry]) => !path || entry?.optional || installed[path]?.version === entry?.version,
  )

/**
 * @param {string} name
 * @returns {LockedPackages}
 */
function readLock(name) {
  const path = join(PROJECT, name)
  if (!existsSync(path)) return {}
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(path, 'utf8'))
  return /** @type {{ packages: LockedPackages }} */ (lock).packages
}

/** @returns {void} */
function provideNode() {
  if (isRecentNode(process.version)) return
  const folder = join(TOOLCHAIN, 'node')
  putOnPath(process.platform === 'win32' ? folder : join(folder, 'bin'))
  if (isRecentNode(outputOf('node', '--version') ?? '')) return
  if (!hasMicromamba()) {
    throw new Stop(
      `This is Node.js ${process.version}. Install Node.js 24 from https://nodejs.org and run the command again.\n` +
        `当前是 Node.js ${process.version}。请从 https://nodejs.org 安装 Node.js 24，然后重新运行此命令。`,
    )
  }
  console.error(`Node.js ${process.version} is too old; installing Node.js 24 into ${folder}`)
  installFromCondaForge(folder, 'nodejs=24')
}

/**
 * Puts a recent Node and the project's locked packages on the PATH of later commands.
 * @returns {void}
 */
export function provideNodeAndPackages() {
  provideNode()
  if (!matchesLock(readLock('package-lock.json'), readLock('node_modules/.package-lock.json'))) {
    run('npm', 'ci', '--include=dev', '--ignore-scripts')
  }
  putOnPath(join(PROJECT, 'node_modules', '.bin'))
}
