import type { Json, JsonObject } from '#shared/json.ts'

export type FormatVersion = 0 | 1 | 2 | 3 | 4
export const CURRENT_VERSION = 4

/** A header that is valid for its version. */
export interface Header extends JsonObject {
  version: FormatVersion
  id: string
  createdAt: number
  delegationDepth: number
  cwd?: string
  parentSession?: string
  origin?: string
  agentPreset?: string
  /** v0 and v1. */
  seedLength?: number
  /** From v2. */
  isSeeded?: boolean
}

export const INVENTED = -1

/** All that the rules need of a sound packed row, unless something is wrong around it. */
export type Outline = Readonly<{ type: string; seq: number; width: number; turn: number; step: number; index: number }>

/** One line after the header. Each reading parses afresh, so whoever takes a row may change it. */
export interface Row {
  /** Undefined when the line is not JSON. */
  value: Json | undefined
  /** Only from `rowsToCheck`. Reading `value` then costs a parse. */
  outline?: Outline
  /** The stored line without its LF. Whoever changes `value` clears this, so untouched rows keep their bytes. */
  raw: Buffer | undefined
  /** Its number in the stored file, from 0, or `INVENTED`. */
  origin: number
  /** The stored frame it starts in. */
  frame: number
  /** `torn`: DSH recovers it from a torn last frame. `hidden`: DSH stops reading before it, without an error. */
  tail?: 'torn' | 'hidden'
  /** Set by the rewriter: what a repair did to it, apart from renumbering. */
  edit?: 'inserted' | 'changed' | 'moved'
  /** Set by the rewriter: the seq it has in the stored file, once it has another. */
  storedSeq?: number
  /** Set by the rewriter: the ids of the findings behind `edit`. */
  editedFor?: string[]
  /** Set by the rewriter: rows are missing just before this one, because of the finding with this id. */
  gap?: string
}

/** A stored log, or one with edits laid over it. It can be read any number of times and is never held whole. */
export interface Log {
  header: Header
  rows(): AsyncIterable<Row[]>
  /** The same rows, some of them outlined by another thread. They are for checking, not for copying or changing. */
  rowsToCheck?(): AsyncIterable<Row[]>
}
