import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isCount, isText, type JsonObject, type JsonPath } from '#shared/json.ts'
import type { Event, RowRef } from '../rule.ts'

export type InboxTarget = 'next-turn' | 'next-step'

export const isInboxTarget = (value: unknown): value is InboxTarget => value === 'next-turn' || value === 'next-step'

/** A message that waits for its `user/message` row, and where the splice holds it. */
export interface Waiting {
  message: JsonObject
  row: RowRef
  path: JsonPath
}

/** Whether two copies are the same message: by id, or by content when one has lost its id. */
export function sameMessage(a: JsonObject, b: JsonObject): boolean {
  if (isText(a.id) && isText(b.id)) return a.id === b.id
  return a.content !== undefined && isDeepStrictEqual(a.content, b.content)
}

/** DSH's two input queues, replayed from their splices. */
export class Inbox {
  readonly queues: Record<InboxTarget, Waiting[]> = { 'next-turn': [], 'next-step': [] }
  /** Taken from a queue for the open turn, and not yet a `user/message`. */
  claimed: Waiting[] = []
  /** The ids of the user messages so far. */
  readonly delivered = new Set<unknown>()

  get pending(): Waiting[] {
    return [...this.queues['next-step'], ...this.queues['next-turn']]
  }

  splice({ data, ref }: Event): void {
    const { target, start, removedCount, inserted, outcome } = data
    if (!isInboxTarget(target) || !isCount(start)) return
    const queue = this.queues[target]
    const end = start + (isCount(removedCount) ? removedCount : 0)
    const added = asArray(inserted).map((message, index) => ({
      message: asObject(message),
      row: ref,
      path: ['data', 'inserted', index],
    }))
    this.queues[target] = [...queue.slice(0, start), ...added, ...queue.slice(end)]
    const taken = outcome === undefined ? queue.slice(start, end) : []
    for (const waiting of taken) if (!this.delivered.has(waiting.message.id)) this.claimed.push(waiting)
  }

  deliver(message: JsonObject): void {
    this.delivered.add(message.id)
    const index = this.claimed.findIndex((waiting) => sameMessage(waiting.message, message))
    if (index >= 0) this.claimed.splice(index, 1)
  }

  /** The queued copy of a `user/message`. One that has lost both id and content is taken for the next in line. */
  copyOf(message: JsonObject): Waiting | undefined {
    if (!isText(message.id) && message.content === undefined) return this.claimed[0]
    return this.claimed.find((waiting) => sameMessage(waiting.message, message))
  }
}
