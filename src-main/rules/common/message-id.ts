import { createHash } from 'node:crypto'
import { isCount, type JsonPath } from '#shared/json.ts'
import type { Check, Event } from '../rule.ts'

/** An id for a message that has none. The same log always gets the same one. */
export function newMessageId(check: Check, event: Event, slot: JsonPath): string {
  const place = JSON.stringify([check.header.id, event.ref.seq, event.value.time, slot])
  return `repaired-${createHash('sha256').update(place).digest('hex').slice(0, 32)}`
}

/** The number that ends the id of a result that DSH made up, or undefined when the id has another form. */
export function numberInResultId(id: string, prefix: string): number | undefined {
  const suffix = id.slice(prefix.length)
  return id.startsWith(prefix) && isCount(Number(suffix)) && String(Number(suffix)) === suffix
    ? Number(suffix)
    : undefined
}
