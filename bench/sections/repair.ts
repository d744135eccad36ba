import { input } from '../inputs/index.ts'
import { diagnose, repair, sideBySide } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

const FAULTS = { patch: 'changes one row', insert: 'renumbers the log' }

export function measure(): void {
  goalTable()
  for (const kind of ['patch', 'insert'] as const) {
    const [one, many] = [input(`${kind}-1`), input(`${kind}-1000`)]
    const [diagnosis, ofOne, ofMany] = sideBySide(
      () => diagnose(one, 'repairable'),
      () => repair(one),
      () => repair(many),
    )
    atMost(`Repair a fault that ${FAULTS[kind]}, against diagnosing it`, ofOne.ms, diagnosis.ms, 4)
    atMost('Repair 1,000 such faults, against one', ofMany.ms, ofOne.ms, 1.5)
  }
}
