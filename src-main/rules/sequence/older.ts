import { asArray, asObject, isObject, isText, toNumber, type JsonObject } from '#shared/json.ts'
import { isSurfaceType, messageOf, seqOf } from '../../log/events.ts'
import type { Log } from '../../log/log.ts'

/** Seqs that no row has, just before `position` in the final order. */
export interface Hole {
  position: number
  from: number
  to: number
  /** The events that an older generation still has, in this log's format. */
  recovered: JsonObject[]
}

/** A row that both generations have. */
export interface Anchor {
  position: number
  seq: number
}

const BOUNDARIES = new Set<unknown>(['turn/start', 'turn/end', 'step/start', 'step/end', 'tool/call'])

/** Names an event in a way that migration keeps, which a seq is not. */
export function lastingKey(event: JsonObject, version: number): string | undefined {
  const { turn, step, callId } = asObject(event.data)
  if (BOUNDARIES.has(event.type)) return JSON.stringify([event.type, turn, step, callId])
  const { id } = messageOf(event)
  return isSurfaceType(event.type, version) && event.surfaceOp === 'append' && isText(id) ? id : undefined
}

/** The changes of shape that a migration makes to a message. The rules of the next pass see to the smaller ones. */
function converted(event: JsonObject, version: number): JsonObject {
  const data = asObject(event.data)
  if (event.type === 'assistant/message' && version >= 2) return { ...event, data: { stream: [], ...data } }
  const message = messageOf(event)
  const { type, ...result } = asObject(asArray(message.content)[0])
  if (event.type !== 'tool/result' || version < 4 || type !== 'tool-result') return event
  return { ...event, data: { ...data, message: { ...message, role: 'tool', ...result } } }
}

/** One walk through an older generation, from anchor to anchor. */
class Recovery {
  readonly #version: number
  readonly #olderVersion: number
  readonly #holes: Hole[]
  #nextHole = 0
  #lastPosition = -1
  #lastInStep = true
  #between: JsonObject[] = []

  constructor(holes: Hole[], version: number, olderVersion: number) {
    this.#holes = holes
    this.#version = version
    this.#olderVersion = olderVersion
  }

  get done(): boolean {
    return this.#nextHole === this.#holes.length
  }

  /** v0 to v1 and v3 to v4 keep rows and, as a rule, their numbers. */
  get #keepsRows(): boolean {
    return this.#version === this.#olderVersion + 1 && (this.#version === 1 || this.#version === 4)
  }

  take(event: JsonObject, anchors: Map<string, Anchor>): void {
    const key = lastingKey(event, this.#olderVersion)
    const anchor = key === undefined ? undefined : anchors.get(key)
    if (!anchor) {
      if (key !== undefined || this.#keepsRows) this.#between.push(event)
    } else if (anchor.position > this.#lastPosition) {
      const inStep = anchor.seq === seqOf(event, this.#olderVersion)
      this.#fillBefore(anchor.position, inStep)
      this.#lastPosition = anchor.position
      this.#lastInStep = inStep
    }
  }

  /** What follows the last anchor was lost here only if it is older than the row after the next hole. */
  finish(timeAt: (position: number) => number): void {
    const { position } = this.#holes[this.#nextHole]!
    this.#between = this.#between.filter(({ time, time0 }) => toNumber(time ?? time0) <= timeAt(position))
    this.#fillBefore(position, true)
  }

  /** Gives the events since the last anchor to the holes that lie between it and `position`. */
  #fillBefore(position: number, inStep: boolean): void {
    const numbered = this.#keepsRows && this.#lastInStep && inStep
    let at = 0
    for (; (this.#holes[this.#nextHole]?.position ?? Infinity) <= position; this.#nextHole++) {
      const hole = this.#holes[this.#nextHole]!
      for (; at < this.#between.length && hole.recovered.length < hole.to - hole.from; at++) {
        const event = this.#between[at]!
        const seq = seqOf(event, this.#olderVersion) ?? -1
        if (numbered && seq >= hole.to) break
        if (numbered ? seq < hole.from : lastingKey(event, this.#olderVersion) === undefined) continue
        const { seq: _seq, sourceEventSeqs: _sources, ...unnumbered } = event
        hole.recovered.push(converted(numbered ? event : unnumbered, this.#version))
      }
    }
    this.#between = []
  }
}

/** Fills holes, of which there is at least one, from a generation that this log was migrated from. */
export async function recoverFromOlder(
  holes: Hole[],
  anchors: Map<string, Anchor>,
  version: number,
  older: Log,
  timeAt: (position: number) => number,
): Promise<void> {
  const recovery = new Recovery(holes, version, older.header.version)
  for await (const batch of older.rows()) {
    for (const { value } of batch) if (isObject(value)) recovery.take(value, anchors)
    if (recovery.done) return
  }
  recovery.finish(timeAt)
}
