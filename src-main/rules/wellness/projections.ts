import { asObject, isCount } from '#shared/json.ts'
import { replaceKeys } from '../../log/events.ts'
import { conform } from '../payload/conform.ts'
import { withMode } from '../payload/descriptor.ts'
import { editsBetween, reportEdits } from '../common/edits.ts'
import { onlyMembers } from '../common/values.ts'
import { assertReleased } from '../common/released.ts'
import type { Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { resolveSpan } from '../surface/span.ts'

const CATALOG_MEMBERS = ['version', 'childId', 'childCreatedAt', 'mode', 'label']

/** The token meter takes the price of a replaced span from the summary or prune right before the replacement. */
export const shadowPrice: RuleFactory = (check): Rule | undefined => {
  let priced: Event | undefined
  return {
    inspect({ type, value, ref }): void {
      if (!priced || type === 'system/message' || value.surfaceOp === undefined || value.surfaceOp === 'append') return
      const [start, end] = replaceKeys(check.version).map((key) => asObject(value.surfaceOp)[key])
      const range = asObject(priced.data.shadowedRange)
      if (range.start === start && range.end === end) return
      const dshSays = `token surface: replace at seq ${ref.seq} has no adjacent shadow price`
      const edits = [
        { path: ['data', 'shadowedRange'], value: { start, end } },
        { path: ['data', 'shadowedSeqs'], value: resolveSpan(check, start, end, []).nodes },
      ]
      const fault: Fault = { code: 'shadow-price-mismatch', risk: 'low', dshSays, follows: check.lastGap }
      reportEdits(check, fault, edits, priced.ref)
    },
    fold(event): void {
      priced = event.type === 'compaction/summary' || event.type === 'compaction/prune' ? event : undefined
    },
  }
}

/** The list of a session's own children is read with an exact schema. Later versions of an entry have other members. */
export const catalogMembers: RuleFactory = (check): Rule | undefined => {
  if (check.version < 3) return undefined
  let inherited = check.header.isSeeded === true
  return {
    types: ['subagent/catalog', 'session/end-seed'],
    inspect({ type, data }): void {
      if (type !== 'subagent/catalog' || inherited || (data.version !== 0 && data.version !== 1)) return
      const edits = editsBetween(data, onlyMembers(data, CATALOG_MEMBERS), ['data'])
      reportEdits(check, { code: 'catalog-entry-invalid', risk: 'medium' }, edits)
    },
    fold({ data }): void {
      if (data.inherited === true) inherited = false
    },
  }
}

/** A child resumes from its first descriptor. Another version, or a member or mode of a later v4 build, is no damage. */
export const childDescriptor: RuleFactory = (check): Rule | undefined => {
  if (check.version < 3) return undefined
  let seen = false
  return {
    types: ['subagent/descriptor'],
    inspect({ data, value }): void {
      if (seen || (isCount(data.version) && data.version !== 3) || data.mode === 'external') return
      const { data: mended, complaints } = conform(
        { ...withMode(data), version: 3 },
        (candidate) => assertReleased('subagent/descriptor', 0, candidate, 1),
        true,
      )
      const newer = check.version === 4 && complaints.length > 0 && complaints.every(({ kind }) => kind === 'extra')
      const fault: Fault = { code: 'descriptor-invalid', risk: 'medium', dshSays: 'persisted subagent descriptor' }
      if (mended && !newer) reportEdits(check, fault, editsBetween(value.data, mended, ['data']))
    },
    fold(): void {
      seen = true
    },
  }
}
