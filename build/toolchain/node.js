import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasMicromamba, installFromCondaForge } from './conda.js'
import { outputOf, PROJECT, putOnPath, run, Stop, TOOLCHAIN } from './shell.js'

/** @typedef {Record<string, { version?: string, optional?: boolean } | undefined>} LockedPackages */

const NODE_MAJOR = 26

/**
 * @param {string} version as `node --version` prints it
 * @returns {boolean}
 */
export const isRecentNode = (version) => Number.parseInt(version.slice(1)) >= NODE_MAJOR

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
      `This is Node.js ${process.version}. Install Node.js ${NODE_MAJOR} from https://nodejs.org and run the command again.\n` +
        `当前是 Node.js ${process.version}。请从 https://nodejs.org 安装 Node.js ${NODE_MAJOR}，然后重新运行此命令。`,
    )
  }
  console.error(`Node.js ${process.version} is too old; installing Node.js ${NODE_MAJOR} into ${folder}`)
  installFromCondaForge(folder, `nodejs=${NODE_MAJOR}`)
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
