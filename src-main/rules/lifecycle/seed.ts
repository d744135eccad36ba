import { asArray } from '#shared/json.ts'
import { isChunk } from '../../log/events.ts'
import { refused } from '../refusals.ts'
import { ANY_EVENT, CHUNK_TYPES, type Check, type Event, type Rule, type RuleFactory } from '../rule.ts'
import { attemptOf } from './attempts.ts'

export const isInheritedMarker = ({ type, data }: Event): boolean =>
  type === 'session/end-seed' && data.inherited === true

/** A fork's header and its rows agree on where the inherited events end. */
export const seed: RuleFactory = (check) => {
  if (check.version >= 2) return seedMarker(check)
  return check.header.seedLength ? seedLength(check, check.header.seedLength) : undefined
}

function seedLength(check: Check, cut: number): Rule {
  let events = 0
  const moveCut = (dshSays: string, to: number): void =>
    void check.report(refused('seed-marker-invalid', 'medium', dshSays)).setHeader('seedLength', to)
  return {
    types: [ANY_EVENT, ...CHUNK_TYPES],
    inspect(event): void {
      const { type, ref, width } = event
      const attempt = attemptOf(check, event)
      const continues =
        type === 'assistant/message'
          ? asArray(event.value.sourceEventSeqs).length > 0
          : type === 'assistant/chunk' && !attempt?.finished
      const first = (continues ? attempt?.chunks[0]?.ref.seq : undefined) ?? ref.seq
      if ((continues || isChunk(type)) && first >= 0 && first < cut && ref.seq + width > cut) {
        moveCut(`inherited Session cut ${cut} splits one Assistant attempt`, attempt?.chunks[0]?.ref.seq ?? first)
      }
      events = Math.max(events, ref.seq + width)
    },
    refusesEnd: () => events < cut,
    finish(): void {
      if (events < cut) moveCut('Session inheritedEventCount exceeds its event count', events)
    },
  }
}

function seedMarker(check: Check): Rule {
  const { isSeeded, parentSession } = check.header
  let marked = false
  return {
    types: ['session/end-seed'],
    inspect(event): void {
      if (isSeeded || !isInheritedMarker(event)) return
      const mend = check.report(
        refused('seed-marker-invalid', 'medium', 'unseeded Session contains an inherited end-seed marker'),
      )
      if (parentSession === undefined) mend.unset(['data', 'inherited'])
      else mend.setHeader('isSeeded', true)
    },
    fold: (event) => void (marked ||= isInheritedMarker(event)),
    refusesEnd: () => Boolean(isSeeded) && !marked,
    finish(): void {
      if (!isSeeded || marked) return
      const dshSays = 'seeded Session lacks an inherited end-seed marker'
      check.report(refused('seed-marker-invalid', 'medium', dshSays)).setHeader('isSeeded', false)
    },
  }
}
