import { isSurfaceType } from '../../log/events.ts'
import { encodeLike, expandSources } from '../../log/references.ts'
import { refused } from '../refusals.ts'
import type { RuleFactory } from '../rule.ts'

const SOURCES = ['sourceEventSeqs']

/** In v0 and v1 only an assistant message may cite chunks; from v2 the row decoder checks the list. */
export const citations: RuleFactory = (check) => {
  const { state, version } = check
  return {
    inspect({ type, value, ref }): void {
      if (version >= 2 || !value.sourceEventSeqs || type === 'assistant/message' || !isSurfaceType(type, version))
        return
      const cited = expandSources(value.sourceEventSeqs)
      const valid = [...new Set(cited)].filter((seq) => state.isCitable(seq))
      if (valid.length === cited.length && valid.length > 0) return
      const stale = cited.find((seq) => !state.isCitable(seq))
      const dshSays =
        stale === undefined
          ? 'sourceEventSeqs must be unique earlier seqs'
          : `${type} ${ref.seq} sources targets consumed assistant/chunk ${stale}`
      const mend = check.report(refused('stale-seq-reference', 'low', dshSays, SOURCES))
      if (valid.length > 0) mend.set(SOURCES, encodeLike(value.sourceEventSeqs, valid))
      else mend.unset(SOURCES)
    },
    fold: ({ ref }) => state.addCitable(ref.seq),
  }
}
