import assert from 'node:assert/strict'
import { input, Scratch } from '../inputs/index.ts'
import { command, sessionsIn, sideBySide } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

export function measure(): void {
  const { root } = input('store-2500')
  using scratch = new Scratch()
  const cold = command(scratch, root, 'diagnose')
  const [warm] = sideBySide(() => command(scratch, root, 'diagnose'))
  assert.deepEqual(sessionsIn(warm), sessionsIn(cold))
  goalTable()
  atMost('2,500 sessions again, against the first time', warm.ms, cold.ms, 0.02)
}
