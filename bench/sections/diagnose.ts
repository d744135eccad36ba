import assert from 'node:assert/strict'
import { input } from '../inputs/index.ts'
import { diagnose, peer, sessionsIn, sideBySide } from '../measure.ts'
import { cost, row, table, times } from '../report.ts'

export function measure(): void {
  table('Input', 'Workbench', 'Floor', 'DSH', 'As fast as DSH (goal 3x)', "Of DSH's memory")
  for (const name of ['large', 'store-500'] as const) {
    const logs = input(name)
    const [ours, floor, dsh] = sideBySide(
      () => diagnose(logs, 'unmigrated'),
      () => peer('floor', logs),
      () => peer('dsh', logs),
    )
    const events = sessionsIn(ours).reduce((sum, session) => sum + session.events, 0)
    assert.deepEqual([events, Number(floor.output), Number(dsh.output)], [logs.events, logs.rows, logs.events])
    row(name, cost(ours), cost(floor), cost(dsh), times(dsh.ms / ours.ms), times(ours.memory / dsh.memory))
  }
  // No published DSH reads v4.
  for (const name of ['v4-frames', 'v4-one-frame'] as const) {
    const [ours, floor] = sideBySide(
      () => diagnose(input(name), 'ok'),
      () => peer('floor', input(name)),
    )
    row(name, cost(ours), cost(floor), '', '', '')
  }
}
