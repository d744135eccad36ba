import { formatPath, isObject, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { isChunk } from '../../log/events.ts'
import type { Check, Fault, Mend, RowRef } from '../rule.ts'
import { evidenceOf } from './evidence.ts'
import { refusalOf } from './released.ts'

/** A change to one member; no value deletes it. */
export interface FieldEdit {
  path: JsonPath
  value: Json | undefined
  /** The row, when it is not the fault's own. */
  row?: RowRef
}

/** The fewest member edits that turn `before`, which lies at `path`, into `after`. */
export function editsBetween(before: Json | undefined, after: Json | undefined, path: JsonPath): FieldEdit[] {
  if (Object.is(before, after)) return []
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return after.flatMap((item, index) => editsBetween(before[index], item, [...path, index]))
  }
  if (!isObject(before) || !isObject(after)) return [{ path, value: after }]
  const member = (holder: JsonObject, key: string): Json | undefined =>
    Object.hasOwn(holder, key) ? holder[key] : undefined
  const keys = new Set([...Object.keys(before), ...Object.keys(after)])
  return [...keys].flatMap((key) => editsBetween(member(before, key), member(after, key), [...path, key]))
}

export function applyEdits(mend: Mend, edits: FieldEdit[]): Mend {
  for (const { path, value, row } of edits) {
    if (value === undefined) mend.unset(path, row)
    else mend.set(path, value, row)
  }
  return mend
}

/** The migration from v2 checks the members of `data` itself, and words that differently. */
const inWordsOf = (version: number, message: string | undefined): string | undefined =>
  version === 2
    ? message?.replace(/ \d+ data (has unexpected|lacks required) member "(.*)"$/, ' data $1 field $2')
    : message

/** Up to v2, DSH refuses a payload in the words of its published validator. */
function validatorWords(check: Check, { refusal }: Fault): string | undefined {
  const event = evidenceOf(check).inspected
  if (!event || check.version > 2 || refusal !== 'when-read' || isChunk(event.type)) return undefined
  return inWordsOf(check.version, refusalOf(event.type, event.ref.seq, event.data, check.version))
}

/** Reports a fault at the first edited member, with those edits as its repair. Without edits there is no fault. */
export function reportEdits(check: Check, fault: Fault, edits: FieldEdit[], row?: RowRef): Mend | undefined {
  const path = fault.path ?? edits[0]?.path
  if (!path || edits.length === 0) return undefined
  const dshSays = (row === undefined && path[0] === 'data' ? validatorWords(check, fault) : undefined) ?? fault.dshSays
  const params = { field: formatPath(path), ...fault.params }
  return applyEdits(check.report({ ...fault, dshSays, path, params }, row), edits)
}

/** Reports a fault of one member, which the repair sets to `value` or deletes. */
export function reportField(check: Check, fault: Fault, path: JsonPath, value: Json | undefined): void {
  reportEdits(check, fault, [{ path, value }])
}
