import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Fault } from '../rule.ts'
import type { Surplus } from './arrange.ts'
import type { Entries } from './entries.ts'

const rowName = (version: number, row: number): string => `released ${version < 2 ? 'Session' : 'v2'} row ${row}`

const decoderSays = (version: number, row: number, detail: string): string =>
  `${version >= 4 ? `corrupt session log: invalid committed event at line ${row + 1}: ` : ''}${rowName(version, row)} ${detail}`

/** DSH's words for a line that is not an event. */
export function junkSays(version: number, row: number, isJson: boolean): string {
  if (isJson) return decoderSays(version, row, version < 2 ? 'must be a JSON object' : 'must be an object')
  return `corrupt session log: ${version >= 4 ? `unparsable committed event at line ${row + 1}` : `row ${row + 1} is not valid JSON`}`
}

/** A fault of the sequence that DSH notices at this entry, which says it is number `got`. */
export function gapFault(entries: Entries, entry: number, code: FindingCode, got = entries.seq.get(entry)): Fault {
  const expected = entries.end(entry - 1) || 0
  const detail = `has seq gap (expected ${expected}, got ${Number.isNaN(got) ? 'undefined' : got})`
  const noticed = got !== expected && { dshSays: decoderSays(entries.version, entries.ref(entry).origin, detail) }
  return { code, refusal: 'deferred', risk: 'low', params: { seq: entries.seq.get(entry) }, ...noticed }
}

export const SURPLUS_FAULTS: Record<Surplus, Pick<Fault, 'code' | 'declares'>> = {
  repeat: { code: 'seq-duplicate-rows', declares: 'repeat' },
  marker: { code: 'seq-duplicate-rows' },
  'chunk-repeat': { code: 'seq-packed-overlap' },
  closer: { code: 'seq-closer-collision', declares: 'synthetic' },
}
