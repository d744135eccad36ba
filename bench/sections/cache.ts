import assert from 'node:assert/strict'
import { input, Scratch } from '../inputs/index.ts'
import { command, sessionsIn, sideBySide } from '../measure.ts'
import { goal, goalTable, time } from '../report.ts'

export function measure(): void {
  const { root } = input('store-2500')
  using scratch = new Scratch()
  const cold = command(scratch, root, 'diagnose')
  const [warm] = sideBySide(() => command(scratch, root, 'diagnose'))
  assert.deepEqual(sessionsIn(warm), sessionsIn(cold))
  goalTable()
  const percent = (100 * warm.ms) / cold.ms
  const measured = `${time(warm.ms)} against ${time(cold.ms)}`
  goal('2,500 sessions again, against the first time', measured, `${percent.toFixed(2)}%`, '≤ 2%', percent <= 2)
}
