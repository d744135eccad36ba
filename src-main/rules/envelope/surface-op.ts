import { asObject, isCount, isObject, memberCount, type Json } from '#shared/json.ts'
import { isSurfaceType, messageOf, replaceKeys } from '../../log/events.ts'
import { isCheckpointSource } from '../../log/messages.ts'
import { expandSources } from '../../log/references.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { asNumber } from '../common/values.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { vocabularyOf } from './event-type.ts'
import { softRefusal } from './sources.ts'

const MARKER = ['surfaceOp']

const isEarlier = (value: unknown, { ref }: Event): value is number => isCount(value) && value < ref.seq

function isSound(marker: Json | undefined, event: Event, version: number): boolean {
  if (!isObject(marker)) return false
  // The migration to v2 rebuilds the marker from its two ends and looks at nothing else.
  const exact = version < 2 || (marker.op === 'replace' && memberCount(marker) === 3)
  return exact && replaceKeys(version).every((key) => isEarlier(marker[key], event))
}

/** A replacement cites every message that it covers, which tells its span when the marker no longer does. */
function citedSpan(check: Check, event: Event): (number | undefined)[] {
  const cited = new Set(expandSources(event.value.sourceEventSeqs))
  const covered = cited.size > 0 ? check.state.surface.filter((seq) => cited.has(seq)) : []
  return [covered[0], covered.at(-1)]
}

function intendedMarker(check: Check, event: Event): Json {
  const { surfaceOp } = event.value
  const marker = asObject(surfaceOp)
  const mayReplace =
    isObject(surfaceOp) ||
    event.type === 'system/message' ||
    event.type === 'tool/result' ||
    isCheckpointSource(messageOf(event.value).source)
  if (!mayReplace) return 'append'
  const cited = citedSpan(check, event)
  const [start, end] = ([0, 1] as const).map((side) =>
    [marker[replaceKeys(3)[side]], marker[replaceKeys(2)[side]], cited[side]]
      .map(asNumber)
      .find((seq) => isEarlier(seq, event)),
  )
  const [startKey, endKey] = replaceKeys(check.version)
  return start === undefined || end === undefined ? 'append' : { op: 'replace', [startKey]: start, [endKey]: end }
}

function markerError(marker: Json | undefined, version: number): string {
  if (version === 4) return isObject(marker) ? 'carries an invalid replace surfaceOp' : 'surfaceOp requires an object'
  if (marker === undefined) return version === 3 ? 'requires a surfaceOp marker' : 'requires surfaceOp'
  if (version < 3) return 'has an invalid surface replacement'
  return isObject(marker) ? 'requires exact replace fields op/startSeq/endSeq' : 'surfaceOp must be an object'
}

/** Every message says how it joins the conversation, in this format's words, and no other row does. */
export const surfaceMarker: RuleFactory = (check): Rule | undefined => {
  const known = vocabularyOf(check)
  return {
    inspect(event): void {
      const marker = event.value.surfaceOp
      const isMessage = isSurfaceType(event.type, check.version)
      if (isMessage ? marker === 'append' : marker === undefined || !known.has(event.type)) return
      if (isMessage && isSound(marker, event, check.version)) return
      const fault: Fault = {
        code: 'surface-op-invalid',
        refusal: softRefusal(check, event),
        risk: 'low',
        spreads: true,
      }
      if (!isMessage) {
        reportField(
          check,
          { ...fault, dshSays: 'is not surface-eligible and cannot carry surfaceOp' },
          MARKER,
          undefined,
        )
        return
      }
      const intended = intendedMarker(check, event)
      const dshSays = markerError(marker, check.version)
      const risk = isObject(marker) && intended === 'append' ? 'medium' : 'low'
      reportEdits(check, { ...fault, risk, dshSays }, editsBetween(marker, intended, MARKER))
    },
  }
}
