import { isText } from '#shared/json.ts'
import { blocksOf, renameCall } from '../common/call-copies.ts'
import { reportField } from '../common/edits.ts'
import { shortName } from '../common/values.ts'
import { evidenceOf } from '../common/evidence.ts'
import { thirdPartyOf } from '../common/producers.ts'
import type { Fault, Rule, RuleFactory } from '../rule.ts'

const clash = (id: string): Fault => ({
  code: 'client-identity-clash',
  risk: 'low',
  dshSays: 'received more than one start Match',
  params: { id: shortName(id) },
})

/** Makes fresh variants of ids that are taken. It remembers its count, since a provider may reuse one id all along. */
function variantsOf(taken: ReadonlySet<unknown>): (id: string) => string {
  const copies = new Map<string, number>()
  return (id) => {
    let copy = (copies.get(id) ?? 1) + 1
    while (taken.has(`${id}_${copy}`)) copy++
    copies.set(id, copy)
    return `${id}_${copy}`
  }
}

/** The loader lets a later step reuse an id, but the chat view keys its entries by them. */
export const reusedIds: RuleFactory = (check): Rule | undefined => {
  const calls = new Set<unknown>()
  const messages = evidenceOf(check).inbox.delivered
  const [freshCallId, freshMessageId] = [variantsOf(calls), variantsOf(messages)]
  return {
    types: ['assistant/message', 'user/message'],
    inspect(event): void {
      if (event.type === 'user/message') {
        const { id, source } = event.data
        if (event.value.surfaceOp !== 'append' || !isText(id) || !messages.has(id)) return
        reportField(check, { ...clash(id), culprit: thirdPartyOf(source) }, ['data', 'id'], freshMessageId(id))
        return
      }
      blocksOf(event).forEach(({ type, id }, index) => {
        if (type !== 'tool-call' || !isText(id) || !calls.has(id)) return
        const mend = check.report({ ...clash(id), path: ['data', 'message', 'content', index, 'id'] })
        renameCall(check, mend, event, index, 'id', freshCallId(id))
      })
    },
    fold(event): void {
      for (const { type, id } of blocksOf(event)) if (type === 'tool-call') calls.add(id)
    },
  }
}
