import { input } from '../inputs/index.ts'
import { diagnose, repair } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

export function measure(): void {
  const store = input('damaged-2000')
  goalTable()
  atMost('Repair 2,000 small sessions, against diagnosing them', repair(store).ms, diagnose(store, 'repairable').ms, 5)
}
