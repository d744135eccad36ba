import { isCount, isText } from '#shared/json.ts'
import { DELIVERY_MARKER } from '../../log/references.ts'
import { refused } from '../refusals.ts'
import type { Event, RowRef, RuleFactory } from '../rule.ts'
import { isInheritedMarker } from './seed.ts'

const WRONG_SESSION = 'current-generation delivery marker names the wrong Session'

/**
 * An upload marker speaks of this session and of earlier events. A bad one is removed and never corrected, which
 * would record a delivery that did not happen.
 */
export const delivery: RuleFactory = (check) => {
  const { version, header } = check
  /** Markers of another session, which are fine if they turn out to be inherited. */
  let foreign: RowRef[] = []
  const remove = (dshSays: string, row?: RowRef): void =>
    void check.report(refused('delivery-marker-invalid', 'low', dshSays), row).remove()

  function problemOf({ data, ref }: Event): string | undefined {
    const { sessionFormatVersion: marked = 0, throughSeq, sessionId } = data
    if (!isCount(marked)) return 'delivery sessionFormatVersion must be a non-negative safe integer'
    if (marked > version && (marked === 3 || marked === 4))
      return `format v${marked - 1} delivery marker claims target format v${marked}`
    if (marked !== version) return undefined
    if (!isCount(throughSeq) || throughSeq >= ref.seq) return 'delivery throughSeq must precede its marker'
    return isText(sessionId) ? undefined : 'delivery requires a nonempty Session id'
  }

  return {
    types: [DELIVERY_MARKER, 'session/end-seed'],
    inspect(event): void {
      const problem = event.type === DELIVERY_MARKER ? problemOf(event) : undefined
      if (problem) remove(problem)
    },
    fold(event): void {
      // Later v4 builds leave `parentSession` out of an ordinary fork.
      const inherits = header.parentSession !== undefined || version === 4
      if (isInheritedMarker(event) && inherits) foreign = []
      const { sessionFormatVersion: marked = 0, sessionId } = event.data
      const current = marked === version || (isCount(marked) && marked > version && marked <= 2)
      const inherited = inherits && event.ref.seq < (header.seedLength ?? 0)
      if (event.type === DELIVERY_MARKER && current && sessionId !== header.id && !inherited) foreign.push(event.ref)
    },
    refusesEnd: () => foreign.length > 0,
    finish(): void {
      for (const row of foreign) remove(WRONG_SESSION, row)
    },
  }
}
