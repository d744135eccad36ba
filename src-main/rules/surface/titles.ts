import { asArray, asObject, isObject, type Json } from '#shared/json.ts'
import { refused } from '../refusals.ts'
import type { Event, Mend, RuleFactory } from '../rule.ts'

const MESSAGE_SEQS = ['data', 'messageSeqs']
const TITLE_PLUGIN = 'dsh-session-title-llm'

function isTitlePrompt(messages: Json | undefined, version: number): boolean {
  const [message, ...otherMessages] = asArray(messages).map(asObject)
  const [block, ...otherBlocks] = asArray(message?.content).map(asObject)
  const source = asObject(message?.source)
  const fromTitler =
    source.kind === TITLE_PLUGIN || (version < 4 && source.kind === 'plugin' && source.plugin === TITLE_PLUGIN)
  return (
    fromTitler && message?.role === 'user' && block?.type === 'text' && otherMessages.length + otherBlocks.length === 0
  )
}

/** A generated title cites the person's messages that it was made from; a title the person typed cites none. */
export const titles: RuleFactory = (check) => {
  const typedByPerson = new Set<Json>()
  const invalid = (dshSays: string): Mend =>
    check.report(refused('title-citations-invalid', 'low', dshSays, MESSAGE_SEQS))

  function inspect({ type, data }: Event): void {
    const stored = data.messageSeqs
    const cited = [...new Set(asArray(stored))].filter((seq) => check.state.isCitable(seq) && typedByPerson.has(seq))
    const wellCited = Array.isArray(stored) && cited.length === stored.length
    const miscited = `${type} messageSeqs must cite distinct earlier human user/message events`
    if (type === 'session/title-llm-request') {
      // Only a record of how a title was asked for, so one that cannot be right is dropped.
      if (cited.length === 0 || !isTitlePrompt(data.messages, check.version)) {
        invalid(wellCited ? `${type} messages do not represent messageSeqs` : miscited).remove()
      } else if (!wellCited) invalid(miscited).set(MESSAGE_SEQS, cited)
      return
    }
    const own = asObject(data.source).kind === 'user'
    if (wellCited && isObject(data.source) && own === (cited.length === 0)) return
    const mend = invalid(
      wellCited || own ? 'session/title messageSeqs must be empty exactly for a user title' : miscited,
    )
    const [firstMessage] = typedByPerson
    const seqs = own ? [] : cited.length === 0 && firstMessage !== undefined ? [firstMessage] : cited
    mend.set(MESSAGE_SEQS, seqs)
    if (!isObject(data.source) || (!own && seqs.length === 0))
      mend.set(['data', 'source'], { kind: seqs.length > 0 ? 'fallback' : 'user' })
  }

  return {
    types: ['user/message', 'session/title', 'session/title-llm-request'],
    inspect: (event) => (event.type === 'user/message' ? undefined : inspect(event)),
    fold({ type, data, ref }): void {
      if (type === 'user/message' && asObject(data.source).kind === 'user') typedByPerson.add(ref.seq)
    },
  }
}
