import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isObject, isText, setAt, valueAt } from '#shared/json.ts'
import type { Json, JsonObject, JsonPath } from '#shared/json.ts'
import { complaintAbout, type Complaint } from './complaint.ts'
import { asNumber } from '../common/values.ts'
import { UNKNOWN } from '../common/evidence.ts'

interface Conformed {
  /** Undefined when no change of members satisfies the validator. */
  data: JsonObject | undefined
  complaints: Complaint[]
}

type Validate = (data: JsonObject) => void

/** Bounds the work on a row that is wrong in endless ways. */
const MAX_ROUNDS = 300
const MAX_VISITS = 4

/** Of the values that a member may take, those that claim and allow the least. */
const MODEST_VALUES = ['legacy', 'unavailable', 'cancelled', 'read-only', 'ask', 'error', 'pending']

const NEUTRAL_VALUES: Json[] = ['', UNKNOWN, 0, 1, false, [], {}]

/** Complaints about two members at once, where the one read last is not the one to change. */
function pairFix({ message }: Complaint, data: JsonObject): JsonObject | undefined {
  if (message.endsWith('retry exceeds maxRetries')) return { maxRetries: data.retry }
  if (message.endsWith('llmStreamCall requires rawOutput')) return { llmStreamCall: undefined }
  return message.endsWith('must be paired') ? { agentProvider: undefined, agentModel: undefined } : undefined
}

function allowedValues({ message }: Complaint): Json[] {
  const names = /must be one of (.*)$/.exec(message)?.[1]?.split(', ') ?? []
  const modest = names.filter((name) => MODEST_VALUES.includes(name))
  return [...modest, ...names].map((name) => (name === 'true' ? true : (asNumber(name) ?? name)))
}

/** Values to try for a member, the least change first; `undefined` deletes it. */
function candidatesFor(complaint: Complaint, value: Json | undefined, mayGuess: boolean): (Json | undefined)[] {
  const allowed = allowedValues(complaint)
  const converted = typeof value === 'number' ? String(value) : asNumber(value)
  return [
    ...(converted === value ? [] : [converted]),
    ...(value === undefined ? [] : [undefined]),
    ...(mayGuess || allowed.length === 1 ? allowed : []),
    ...(mayGuess ? NEUTRAL_VALUES : []),
  ]
}

/** Writes the first candidate about which the validator has no complaint at the same place. */
function tryValues(data: JsonObject, path: JsonPath, values: (Json | undefined)[], validate: Validate): boolean {
  for (const value of values) {
    const trial = structuredClone(data)
    setAt(trial, path, structuredClone(value))
    if (isDeepStrictEqual(complaintAbout(trial, validate)?.path, path)) continue
    setAt(data, path, structuredClone(value))
    return true
  }
  return false
}

/** An extra member of a list item is usually on all of them, and each round validates the whole row. */
function dropExtra(data: JsonObject, path: JsonPath): void {
  const inList = typeof path.at(-2) === 'number'
  const holder = asObject(valueAt(data, path.slice(0, -1)))
  const siblings = inList ? asArray(valueAt(data, path.slice(0, -2))).filter(isObject) : [holder]
  for (const sibling of siblings) if (sibling.type === holder.type) setAt(sibling, path.slice(-1), undefined)
}

/** Any producer's message may have a plain plugin source, which keeps the name of its kind. */
function demoteSource(data: JsonObject, path: JsonPath): boolean {
  const depth = path.findIndex((key) => key === 'source' || key === 'content')
  const message = asObject(valueAt(data, path.slice(0, depth)))
  const { kind } = asObject(message.source)
  if (depth < 0 || message.role !== 'user' || !isText(kind) || kind === 'plugin' || kind === 'tool') return false
  message.source = { kind: 'plugin', plugin: kind }
  return true
}

/** Complaints that no one member can settle. */
const ABOUT_SEVERAL = /are inconsistent|disagrees with|repeats sessionId|legacy goal|reference position/

function resolve(data: JsonObject, complaint: Complaint, validate: Validate, mayGuess: boolean): boolean {
  const { path, kind, message } = complaint
  const pair = pairFix(complaint, data)
  if (pair) for (const [key, value] of Object.entries(pair)) setAt(data, [key], value)
  else if (kind === 'extra') dropExtra(data, path)
  else if (path.length === 0) return false
  else if (typeof path.at(-1) === 'number') setAt(data, path, undefined)
  else {
    const values = ABOUT_SEVERAL.test(message) ? [] : candidatesFor(complaint, valueAt(data, path), mayGuess)
    return tryValues(data, path, values, validate) || widen(data, path, validate)
  }
  return true
}

/** When a member cannot be mended, gives up the smallest thing around it that may be absent. */
function widen(data: JsonObject, path: JsonPath, validate: Validate): boolean {
  if (demoteSource(data, path)) return true
  for (let depth = path.length - 1; depth > 0; depth--) {
    const outer = path.slice(0, depth)
    if (typeof outer.at(-1) === 'number') {
      setAt(data, outer, undefined)
      return true
    }
    if (tryValues(data, outer, [undefined], validate)) return true
  }
  return false
}

/**
 * Changes a copy of `data` until `validate` accepts it. Without `mayGuess`, a member is only converted, dropped, or
 * set to the one value that it can have.
 */
export function conform(original: JsonObject, validate: Validate, mayGuess: boolean): Conformed {
  const data = structuredClone(original)
  const complaints: Complaint[] = []
  while (complaints.length < MAX_ROUNDS) {
    const complaint = complaintAbout(data, validate)
    if (!complaint) return { data, complaints }
    // A value that only moved the complaint elsewhere brings it back, again and again.
    const circling = complaints.filter(({ path }) => isDeepStrictEqual(path, complaint.path)).length >= MAX_VISITS
    complaints.push(complaint)
    // A missing member is first made null, so that the next complaint says what it should be.
    if (complaint.kind === 'missing' && !circling) {
      setAt(data, complaint.path, null)
      continue
    }
    const givesUpMember = circling && typeof complaint.path.at(-1) !== 'number'
    const changed = givesUpMember ? widen(data, complaint.path, validate) : resolve(data, complaint, validate, mayGuess)
    if (!changed) break
  }
  return { data: undefined, complaints }
}
