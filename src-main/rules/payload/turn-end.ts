import { asObject, isObject, isText, type Json } from '#shared/json.ts'
import type { Fault, Rule, RuleFactory } from '../rule.ts'
import { editsBetween, reportEdits } from '../common/edits.ts'
import { UNKNOWN } from '../common/evidence.ts'

/** The true reason is lost, so each stand-in is the one that DSH itself uses when it does not know. */
function usableReason(stored: Json | undefined): Json {
  const reason = asObject(stored)
  if (!isText(reason.kind)) return { kind: 'interrupted' }
  if (reason.kind === 'aborted' && !isText(asObject(reason.reason).kind))
    return { ...reason, reason: { kind: 'legacy' } }
  if (reason.kind !== 'error' || isObject(reason.error)) return reason
  return { kind: 'error', error: { message: [reason.error, reason.message].find(isText) ?? UNKNOWN, code: 'UNKNOWN' } }
}

/** The migration to v3 refuses a reason it cannot read. Later formats load it, and the chat view then stays blank. */
export const turnEndReason: RuleFactory = (check): Rule => ({
  types: ['turn/end'],
  inspect({ data }): void {
    const fault: Fault =
      check.version < 3
        ? { code: 'turn-end-reason-invalid', refusal: 'when-read', dshSays: 'lacks required member "reason"' }
        : { code: 'turn-end-reason-invalid', dshSays: "Cannot read properties of null (reading 'kind')" }
    const edits = editsBetween(data.reason, usableReason(data.reason), ['data', 'reason'])
    reportEdits(check, { ...fault, risk: 'medium' }, edits)
  },
})
