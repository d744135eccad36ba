import { LegacyReader } from '../../log/legacy.ts'
import type { Rule, RuleFactory } from '../rule.ts'

export const legacyShapes: RuleFactory = (check): Rule | undefined => {
  if (check.version > 0) return undefined
  const reader = new LegacyReader(check.header.id)
  return {
    types: LegacyReader.types,
    inspect({ value }): void {
      const modern = reader.modernise(value)
      if (modern) check.readAs(modern)
    },
    fold: ({ value }) => reader.note(value),
  }
}
