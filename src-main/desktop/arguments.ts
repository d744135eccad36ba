import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/**
 * The path to open: the first operand, made absolute. Linux file managers pass it as a URL.
 * `operandsToSkip` counts the executable and, when run from a checkout, the app's own folder.
 */
export function pathArgument(argv: string[], operandsToSkip: number, workingFolder: string): string | undefined {
  const operand = argv.filter((argument) => argument && !argument.startsWith('-'))[operandsToSkip]
  if (operand === undefined) return undefined
  return operand.startsWith('file:///') ? fileURLToPath(operand) : resolve(workingFolder, operand)
}
