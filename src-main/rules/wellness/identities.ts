import { asObject, isText } from '#shared/json.ts'
import { blocksOf, renameCall } from '../lifecycle/call-copies.ts'
import { reportField, shortName } from '../payload/edits.ts'
import { thirdPartyOf } from '../payload/producers.ts'
import type { Fault, Rule, RuleFactory } from '../rule.ts'

const clash = (id: string): Fault => ({
  code: 'client-identity-clash',
  risk: 'low',
  dshSays: 'received more than one start Match',
  params: { id: shortName(id) },
})

/** The ids used so far, and a fresh variant of one that is taken. */
class Ids extends Set<unknown> {
  readonly #copies = new Map<string, number>()

  variant(id: string): string {
    let copy = this.#copies.get(id) ?? 1
    while (this.has(`${id}_${++copy}`));
    this.#copies.set(id, copy)
    return `${id}_${copy}`
  }
}

/** The loader lets a later step reuse an id, but the chat view keys its entries by them. */
export const reusedIds: RuleFactory = (check): Rule | undefined => {
  const calls = new Ids()
  const messages = new Ids()
  return {
    types: ['assistant/message', 'user/message'],
    inspect(event) {
      if (event.type === 'user/message') {
        const { id, source } = event.data
        if (event.value.surfaceOp !== 'append' || !isText(id) || !messages.has(id)) return
        reportField(
          check,
          { ...clash(id), culprit: thirdPartyOf(asObject(source)) },
          ['data', 'id'],
          messages.variant(id),
        )
        return
      }
      blocksOf(event).forEach(({ type, id }, index) => {
        if (type !== 'tool-call' || !isText(id) || !calls.has(id)) return
        const mend = check.report({ ...clash(id), path: ['data', 'message', 'content', index, 'id'] })
        renameCall(check, mend, event, index, 'id', calls.variant(id))
      })
    },
    fold(event) {
      if (event.type === 'user/message') messages.add(event.data.id)
      else for (const { type, id } of blocksOf(event)) if (type === 'tool-call') calls.add(id)
    },
  }
}
