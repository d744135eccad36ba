import { asObject, isObject, valueAt, type JsonPath } from '#shared/json.ts'
import { reportEdits, type FieldEdit } from '../common/edits.ts'
import type { Event, Rule, RuleFactory } from '../rule.ts'

function nested({ value, ref }: Event, path: JsonPath): FieldEdit[] {
  const state = valueAt(value, path)
  if (!isObject(state) || state.kind === undefined || state.response !== undefined) return []
  const { blocks, ...response } = state
  return [{ row: ref, path, value: blocks === undefined ? { response } : { response, blocks } }]
}

/** Early builds of the migration refuse replay data whose members are not under `response`; later ones take it. */
export const flatReplayState: RuleFactory = (check): Rule | undefined => {
  if (check.version > 0) return undefined
  return {
    types: ['assistant/message'],
    inspect(event): void {
      const edits = nested(event, ['data', 'message', 'source', 'replayState'])
      if (edits.length === 0) return
      const finish = check.state.attempt?.chunks.findLast(({ data }) => asObject(data.chunk).type === 'finish')
      const streamed = finish ? nested(finish, ['data', 'chunk', 'replayState']) : []
      reportEdits(check, { code: 'replay-state-flat', risk: 'low' }, [...edits, ...streamed])
    },
  }
}
