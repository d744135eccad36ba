import type { FindingCode } from './catalogue/index.ts'
import type { JsonPath } from './json.ts'
import type { Params } from './language.ts'

export const RISKS = ['low', 'medium', 'high'] as const
export type Risk = (typeof RISKS)[number]

export const exceeds = (risk: Risk, limit: Risk): boolean => RISKS.indexOf(risk) > RISKS.indexOf(limit)
export const higherRisk = (a: Risk | undefined, b: Risk): Risk => (a && exceeds(a, b) ? a : b)

/** File offsets; the end is exclusive. */
export type ByteRange = [start: number, end: number]

/** Where a fault lies in the file as it is stored. */
export interface Place {
  /** For a fault of the store: the file or folder at fault. */
  file?: string
  /** From 0; frame 0 holds the header. */
  frame?: number
  /** In a compressed log a row's bytes are those of its frame. */
  bytes?: ByteRange
  /** From 0, header excluded; the header is row -1. */
  row?: number
  seq?: number
  path?: JsonPath
}

/** Every fault with one cause. */
export interface Finding {
  /** The code, or `code:cause`. The same for every diagnosis of the same bytes. */
  id: string
  code: FindingCode
  severity: 'error' | 'advice'
  /** The risk of its repair; absent when there is none. */
  risk?: Risk
  count: number
  /** The first `MAX_PLACES` of them. */
  places: Place[]
  params: Params
  /** DSH's own words for the first occurrence. */
  dshSays?: string
  /** Of the store: it keeps DSH from listing any session. */
  breaksList?: boolean
  /** Ways to repair it, the default first. The catalogue has their labels. */
  choices?: string[]
  /** The plugin or build that the evidence points to. */
  culprit?: string
  /** Values the repair drops, by JSON path, for the receipt. */
  dropped?: { row: number; path: JsonPath; value: string }[]
}

export const MAX_PLACES = 200

export const isError = ({ severity }: Finding): boolean => severity === 'error'

export const errorsFirst = (a: Finding, b: Finding): number => Number(isError(b)) - Number(isError(a))
