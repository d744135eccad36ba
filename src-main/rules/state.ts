import { isInteger, type Json, type JsonObject } from '#shared/json.ts'
import type { Event } from './rule.ts'

const PAGE = 8192

/** A call that an assistant message has announced and no result has answered. */
export interface PendingCall {
  id: string
  name: Json | undefined
  arguments: Json | undefined
  /** The seq of its `tool/call`, once there is one. */
  callSeq?: number
}

/** v0 and v1: the chunk rows of one model call that no message has claimed yet. */
export interface Attempt {
  turn: Json | undefined
  step: Json | undefined
  chunks: Event[]
  finished: boolean
}

/** The one lifecycle model, for all formats. Rules read it; only the lifecycle and surface rules fold events into it. */
export class SessionState {
  /** The open turn and step, or 0. */
  turn = 0
  step = 0
  nextTurn = 1
  nextStep = 1
  readonly calls = new Map<string, PendingCall>()
  attempt: Attempt | undefined
  /** The `config` of the latest request header. */
  route: JsonObject = {}
  /** The seqs of the messages that the model sees, in order. */
  readonly surface: number[] = []
  /** The seq of the system message that leads the surface. */
  head: number | undefined
  /** The tool results on the surface that this pass inserted. */
  readonly closers = new Set<number>()
  /** A bit for the seq of each event so far, chunks apart. A `Set` of millions would be far larger. */
  readonly #citable = new Map<number, Uint8Array>()

  addCitable(seq: number): void {
    const page = Math.floor(seq / PAGE)
    const bits = this.#citable.getOrInsertComputed(page, () => new Uint8Array(PAGE / 8))
    bits[(seq - page * PAGE) >> 3]! |= 1 << (seq & 7)
  }

  /** Whether a reference may name this seq: an earlier event that migration keeps. */
  isCitable(seq: Json | undefined): boolean {
    if (!isInteger(seq)) return false
    const page = Math.floor(seq / PAGE)
    return ((this.#citable.get(page)?.[(seq - page * PAGE) >> 3] ?? 0) & (1 << (seq & 7))) !== 0
  }
}
