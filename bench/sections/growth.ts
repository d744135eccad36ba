import { input } from '../inputs/index.ts'
import { diagnose, sideBySide } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

const PAIRS = [
  ['Ten times the size', 'large', 'tenth', 'unmigrated'],
  ['Ten times the size and the findings', 'insert-1000', 'tenth-insert-100', 'repairable'],
  ['Ten times the size and the damaged frames', 'frame-1000', 'tenth-frame-100', 'repairable'],
] as const

export function measure(): void {
  goalTable()
  for (const [work, large, small, verdict] of PAIRS) {
    const [more, less] = sideBySide(
      () => diagnose(input(large), verdict),
      () => diagnose(input(small), verdict),
    )
    atMost(work, more.ms, less.ms, 12)
  }
}
