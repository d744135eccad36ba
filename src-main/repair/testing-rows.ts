import { expect } from 'vitest'
import type { FindingCode } from '#shared/catalogue/index.ts'
import { asObject, type JsonObject } from '#shared/json.ts'
import { seqKey, widthOf } from '../log/events.ts'
import type { Header } from '../log/log.ts'
import { remapReferences } from '../log/references.ts'
import type { Surroundings } from '../rules/rule.ts'
import { SeqMap } from './seq-map.ts'
import { mend, type Mended } from './testing.ts'

/** For tests: the `nth` row of a type, counted from 0, or from the end when negative. */
export function rowOf(rows: JsonObject[], type: string, nth = 0): JsonObject & { data: JsonObject } {
  const row = rows.filter((candidate) => candidate.type === type).at(nth)
  if (!row) throw new Error(`no ${type} number ${nth}`)
  return Object.assign(row, { data: asObject(row.data) })
}

/** For tests: rows that were dropped, repeated or moved, numbered densely again as a careful hand edit would. */
export function renumbered(rows: JsonObject[], version: number): JsonObject[] {
  const numbers = new SeqMap()
  let next = 0
  return rows.map((original) => {
    const row = structuredClone(original)
    const key = seqKey(row, version)
    remapReferences(row, version, numbers)
    if (typeof row[key] === 'number') numbers.add(row[key], next, widthOf(row, version))
    row[key] = next
    next += widthOf(row, version)
    return row
  })
}

export const without = (rows: JsonObject[], ...dropped: JsonObject[]): JsonObject[] =>
  rows.filter((row) => !dropped.includes(row))

/** For tests: `moved` goes just before `anchor`; a row that is not in the list yet is inserted. */
export const placedBefore = (rows: JsonObject[], anchor: JsonObject, ...moved: JsonObject[]): JsonObject[] =>
  without(rows, ...moved).flatMap((row) => (row === anchor ? [...moved, row] : [row]))

/** For tests: DSH must refuse the rows for exactly this cause, and their repair must be clean. */
export async function repaired(
  header: Header,
  rows: JsonObject[],
  code: FindingCode,
  surroundings?: Surroundings,
): Promise<Mended> {
  const result = await mend(header, renumbered(rows, header.version), {}, surroundings)
  expect(result).toMatchObject({ opens: false, codes: [code], verdict: 'repairable' })
  expect(await mend(result.header, result.rows)).toMatchObject({ opens: true, codes: [] })
  return result
}
