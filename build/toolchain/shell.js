import { spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const TOOLCHAIN = join(PROJECT, '.toolchain')
export const isRoot = process.getuid?.() === 0

/** Ends the run with a message that tells the person what to do, and no stack. */
export class Stop extends Error {}

/**
 * A backslash before the closing quote would escape it, and PowerShell ends every folder with one.
 * @param {string} argument
 * @returns {string}
 */
const quoteForWindows = (argument) => `"${argument.replace(/\\+$/, '$&$&')}"`

/**
 * @param {string[]} command
 * @param {import('node:child_process').StdioOptions} stdio
 * @returns {import('node:child_process').SpawnSyncReturns<string>}
 */
function spawn([program = '', ...args], stdio) {
  const options = /** @type {const} */ ({ cwd: PROJECT, encoding: 'utf8', stdio })
  if (process.platform !== 'win32') return spawnSync(program, args, options)
  // npm's commands are .cmd files on Windows, which only a shell starts.
  return spawnSync([program, ...args.map(quoteForWindows)].join(' '), { ...options, shell: true })
}

/**
 * Runs a command in the terminal and returns its exit status.
 * @param {string[]} command
 * @returns {number}
 */
export function statusOf(...command) {
  const { error, status } = spawn(command, 'inherit')
  if (error) throw new Stop(`Could not start ${command.join(' ')}: ${error.message}`)
  return status ?? 1
}

/**
 * @param {string[]} command
 * @returns {void}
 */
export function run(...command) {
  const status = statusOf(...command)
  if (status !== 0) throw new Stop(`${command.join(' ')} failed with status ${status}.`)
}

/**
 * What a command prints, or undefined if it is missing or fails.
 * @param {string[]} command
 * @returns {string | undefined}
 */
export function outputOf(...command) {
  const { status, stdout } = spawn(command, 'pipe')
  return status === 0 ? stdout : undefined
}

/**
 * @param {string} folder
 * @returns {void}
 */
export function putOnPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH ?? ''}`
}
