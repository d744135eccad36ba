import { formatPath, isObject, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import type { Check, Fault, Mend, RowRef } from '../rule.ts'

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

/** Reports a fault at the first edited member, with those edits as its repair. Without edits there is no fault. */
export function reportEdits(check: Check, fault: Fault, edits: FieldEdit[], row?: RowRef): Mend | undefined {
  const path = fault.path ?? edits[0]?.path
  if (!path || edits.length === 0) return undefined
  return applyEdits(check.report({ ...fault, path, params: { field: formatPath(path), ...fault.params } }, row), edits)
}

/** Reports a fault of one member, which the repair sets to `value` or deletes. */
export function reportField(check: Check, fault: Fault, path: JsonPath, value: Json | undefined): void {
  reportEdits(check, fault, [{ path, value }])
}

/** Counts without allocating, for checks that run on every row. */
export function memberCount(value: JsonObject): number {
  let count = 0
  for (const key in value) if (value[key] !== undefined) count++
  return count
}

export const onlyMembers = (value: JsonObject, allowed: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(value).filter(([key, member]) => allowed.includes(key) && member !== undefined))

/** A number that was stored as text. */
export const asNumber = (value: Json | undefined): Json | undefined =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value

/** Text from a log, cut to a length that suits a finding's id or title. */
export const shortName = (name: string): string => name.slice(0, 80).toWellFormed()
