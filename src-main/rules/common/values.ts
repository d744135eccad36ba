import type { Json, JsonObject } from '#shared/json.ts'
import { clip } from '#shared/text.ts'

export const onlyMembers = (value: JsonObject, allowed: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(value).filter(([key, member]) => allowed.includes(key) && member !== undefined))

/** A number that was stored as text. */
export const asNumber = (value: Json | undefined): Json | undefined =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value

/** Text from a log, cut to a length that suits a finding's id or title. */
export const shortName = (name: string): string => clip(name, 80)
