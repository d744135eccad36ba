import { join } from 'node:path'
import { input, Scratch } from '../inputs/index.ts'
import { diagnose, node, repair } from '../measure.ts'
import { goalTable, megabytes, underMemory } from '../report.ts'

const GIGABYTE = 1e9

export function measure(): void {
  const log = input('huge')
  using scratch = new Scratch()
  const view = join(import.meta.dirname, '../view-log.ts')
  goalTable()
  underMemory(`Diagnose ${megabytes(log.decoded)} decoded`, diagnose(log, 'repairable'), GIGABYTE)
  underMemory('View it, with the diff of its repair', node([view, log.logs[0]!, scratch.path]), GIGABYTE)
  underMemory('Repair it', repair(log), GIGABYTE)
}
