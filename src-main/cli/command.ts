import type { Translated } from '#shared/language.ts'
import type { Cli } from './cli.ts'

export const EXIT = { healthy: 0, needsRepair: 1, failed: 2 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

export interface OptionSpec extends Translated {
  /** The values it may take. */
  choices?: readonly string[]
  /** `count`: a whole number from 0. `list`: it may be repeated, and gives an array. */
  kind?: 'count' | 'list'
}

/** A file in `commands/` exports one of these as `command`, and is loaded only when it is asked for. */
export interface CliCommand<Options = object> {
  summary: Translated
  /** In commander's notation, such as `<id>` or `[id|path...]`. */
  operands?: string
  /** By flags in commander's notation, such as `--out <file>`. */
  options?: Record<string, OptionSpec>
  /** A thrown error is printed in the user's language, or as JSON, and exits with 2. */
  run(cli: Cli, operands: string[], options: Options): ExitCode | Promise<ExitCode>
}
