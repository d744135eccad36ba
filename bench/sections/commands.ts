import { join } from 'node:path'
import { input, Scratch } from '../inputs/index.ts'
import { command } from '../measure.ts'
import { cost, row, table } from '../report.ts'

const INPUTS = ['small', 'large', 'v4-one-frame'] as const

const COMMANDS: Record<string, (log: string, folder: string) => string[]> = {
  scan: () => ['scan'],
  health: (log) => ['health', log],
  'export --format md': (log, folder) => ['export', log, '--out', join(folder, 'export.md')],
  'export --format html': (log, folder) => ['export', log, '--out', join(folder, 'export.html')],
  'export --format jsonl': (log, folder) => ['export', log, '--out', join(folder, 'export.jsonl')],
  shrink: (log) => ['shrink', log],
  'shrink --apply': (log) => ['shrink', log, '--apply'],
}

export function measure(): void {
  table('Command', ...INPUTS)
  for (const [name, argsOf] of Object.entries(COMMANDS)) {
    const runs = INPUTS.map((each) => {
      using scratch = new Scratch()
      const { root, logs } = scratch.copy(input(each))
      return command(scratch, root, ...argsOf(logs[0]!, scratch.path))
    })
    row(`\`${name}\``, ...runs.map(cost))
  }
}
