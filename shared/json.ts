export type Json = null | boolean | number | string | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json | undefined
}
export type JsonPath = readonly (string | number)[]

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** DSH's "safe integer", which excludes -0. */
export const isInteger = (value: unknown): value is number => Number.isSafeInteger(value) && !Object.is(value, -0)

export const isCount = (value: unknown): value is number => isInteger(value) && value >= 0

export const isText = (value: unknown): value is string => typeof value === 'string' && value !== ''

const NO_MEMBERS: JsonObject = Object.freeze({})

/** Lets a reader of damaged rows chain member look-ups. */
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : NO_MEMBERS)

export const asArray = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : [])

/** Counts without allocating, for checks that run on every row. */
export function memberCount(value: JsonObject): number {
  let count = 0
  for (const key in value) if (value[key] !== undefined) count++
  return count
}

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined
    value = (value as JsonObject)[key]
  }
  return value
}

/** Writes a member, making the objects on the way. `undefined` deletes it; in an array the later items close up. */
export function setAt(root: JsonObject, path: JsonPath, value: Json | undefined): void {
  let parent = root
  for (const [depth, key] of path.slice(0, -1).entries()) {
    const child = valueAt(parent, [key])
    const fits = typeof path[depth + 1] === 'number' ? Array.isArray(child) : isObject(child)
    if (!fits && value === undefined) return
    if (!fits) parent[key] = typeof path[depth + 1] === 'number' ? [] : {}
    parent = parent[key] as JsonObject
  }
  const last = path.at(-1)!
  if (value !== undefined) parent[last] = value
  else if (Array.isArray(parent)) parent.splice(last as number, 1)
  else delete parent[last]
}

export const formatPath = (path: JsonPath): string =>
  path.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth ? `.${key}` : key)).join('')

/** `Number()` throws on an object whose `valueOf` and `toString` members are data, which JSON can make. */
export const toNumber = (value: Json | undefined): number => (typeof value === 'object' && value ? NaN : Number(value))

/** As `String()`, which throws on the same objects, but with JSON for an object or an array. */
export const toText = (value: Json | undefined): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value)
