import { rmSync } from 'node:fs'
import { outputOf, run, Stop } from './shell.js'

const CHANNEL = ['--override-channels', '-c', 'conda-forge']

/** @returns {boolean} */
export const hasMicromamba = () => outputOf('micromamba', '--version') !== undefined

/**
 * @param {string} folder
 * @param {string} spec
 * @returns {void}
 */
export function installFromCondaForge(folder, spec) {
  rmSync(folder, { recursive: true, force: true })
  run('micromamba', 'create', '--yes', '--quiet', '--prefix', folder, ...CHANNEL, spec)
}

/**
 * The address of a package's latest build. Installing by address leaves its dependencies out.
 * @param {string} spec
 * @returns {string}
 */
export function addressOnCondaForge(spec) {
  /** @type {unknown} */
  const answer = JSON.parse(outputOf('micromamba', 'search', '--json', ...CHANNEL, spec) ?? '{}')
  const { result } = /** @type {{ result?: { pkgs: { url: string, build_number: number }[] } }} */ (answer)
  const latest = result?.pkgs.toSorted((a, b) => b.build_number - a.build_number)[0]
  if (!latest) throw new Stop(`micromamba did not find ${spec} on conda-forge. Check the network and try again.`)
  return latest.url
}
