import { isCount, isText, type JsonObject } from '#shared/json.ts'
import type { Fault, Rule, RuleFactory } from '../rule.ts'
import { editsBetween, reportEdits } from '../common/edits.ts'

const CURRENT = 3

/** Version 1 had no modes, and every child could be continued. */
export function withMode(data: JsonObject): JsonObject {
  if (data.mode === 'one-shot' || data.mode === 'continuable') return data
  const continuable = isText(data.label) && (data.version === 1 || Object.keys(data).length > 4)
  return { ...data, mode: continuable ? 'continuable' : 'one-shot' }
}

/** The members of older descriptors are a subset of version 3's, the only one that the migration accepts. */
export const descriptorVersion: RuleFactory = (check): Rule | undefined => {
  if (check.version > 2) return undefined
  return {
    types: ['subagent/descriptor'],
    inspect({ data }): void {
      const { version } = data
      const outdated = isCount(version) && version !== CURRENT
      const fault: Fault = outdated
        ? {
            code: 'descriptor-version',
            dshSays: `uses unsupported descriptor version ${version}`,
            params: { version },
            culprit: version === 2 ? 'DSH 0.1.0 / 0.1.1' : undefined,
          }
        : { code: 'descriptor-invalid', dshSays: 'has an invalid subagent descriptor mode' }
      const edits = editsBetween(data, { ...withMode(data), version: CURRENT }, ['data'])
      reportEdits(check, { ...fault, refusal: 'when-read', risk: 'medium' }, edits)
    },
  }
}
