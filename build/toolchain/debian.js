import { isRoot, outputOf, run, Stop } from './shell.js'

/**
 * Installs system packages as root on Debian and its kin; anywhere else it says what to install.
 * @param {string[]} packages
 * @returns {void}
 */
export function installSystemPackages(packages) {
  if (packages.length === 0) return
  if (!isRoot || outputOf('apt-get', '--version') === undefined) {
    throw new Stop(
      'Install these packages (or their equivalents in your distribution), then run the command again.\n' +
        '请安装以下软件包（或所用发行版中对应的包），然后重新运行此命令。\n' +
        `  sudo apt-get install ${packages.map(currentName).join(' ')}`,
    )
  }
  process.env.DEBIAN_FRONTEND = 'noninteractive'
  run('apt-get', 'update', '-qq')
  run('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...packages.map(currentName))
}

/**
 * Debian 13 and Ubuntu 24.04 renamed many libraries with the suffix t64.
 * @param {string} name
 * @returns {string}
 */
const currentName = (name) => (outputOf('apt-cache', 'show', `${name}t64`) ? `${name}t64` : name)

/**
 * @param {string} program
 * @returns {boolean}
 */
export const hasProgram = (program) => outputOf('sh', '-c', `command -v ${program}`) !== undefined
