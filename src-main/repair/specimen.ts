import { asArray, setAt, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import type { PlanOptions } from '#shared/plans.ts'
import { generateSession, type SessionOptions } from '../demo/generate.ts'
import { textBlock } from '../log/events.ts'
import type { FormatVersion, Header } from '../log/log.ts'
import { mend, type Mended } from './testing.ts'
import type { Surroundings } from '../rules/rule.ts'

export const VERSIONS = [0, 1, 2, 3, 4] as const

/** For tests: a healthy session that is damaged one member or row at a time. */
export class Specimen {
  readonly header: Header
  readonly rows: JsonObject[]
  /** The rows before any damage. */
  readonly original: JsonObject[]

  constructor(version: FormatVersion, options: Partial<SessionOptions> = {}) {
    const { header, rows } = generateSession({ seed: 2, version, turns: 1, outputLines: 1, ...options })
    this.header = header
    this.rows = JSON.parse(JSON.stringify(rows)) as JsonObject[]
    this.original = structuredClone(this.rows)
  }

  /** The position of the nth row of a type; a negative `nth` counts from the end. */
  indexOf(type: string, nth = 0): number {
    return this.rows.flatMap((row, index) => (row.type === type ? index : [])).at(nth)!
  }

  row(type: string, nth = 0): JsonObject {
    return this.rows[this.indexOf(type, nth)]!
  }

  /** Sets or deletes the member at a dotted path, and returns the row's position. */
  set(type: string, path: string, value: Json | undefined, nth = 0): number {
    const index = this.indexOf(type, nth)
    const keys: JsonPath = path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key))
    setAt(this.rows[index]!, keys, value)
    return index
  }

  /** Returns the new row's seq. */
  append(type: string, data: Json, more: JsonObject = {}): number {
    const last = this.rows.at(-1)!
    const seq = (last.seq as number) + 1
    this.rows.push({ type, seq, time: last.time, data, ...more })
    return seq
  }

  say(source: Json, content: Json = [textBlock('Noted.')], more: JsonObject = {}): number {
    const message = { id: `said-${this.rows.length}`, role: 'user', source, content }
    return this.append('user/message', message, { surfaceOp: 'append', ...more })
  }

  /** Appends a turn without a step that ends for this reason. */
  failTurn(reason: Json): void {
    const turn = this.rows.filter(({ type }) => type === 'turn/start').length + 1
    this.append('turn/start', { turn })
    this.append('turn/end', { turn, reason })
  }

  /** Drops what follows the nth row of a type, as a crash would. */
  cutAfter(type: string, nth = 0): void {
    this.rows.length = this.indexOf(type, nth) + 1
  }

  /** Lets the answers be edited without disagreeing with their streams. */
  forgetStreams(): void {
    for (const row of this.rows.filter(({ type }) => type === 'assistant/message')) {
      if (asArray(row.sourceEventSeqs).length > 0) row.sourceEventSeqs = []
      if (this.header.version >= 2) setAt(row, ['data', 'stream'], [])
    }
  }

  /** Throws unless the repair leaves a log without errors. */
  async mend(options?: PlanOptions, surroundings?: Surroundings): Promise<Mended> {
    const mended = await mend(this.header, this.rows, options, surroundings)
    if (!mended.summary.publishable) throw new Error(`left unrepaired: ${mended.summary.remaining.join(', ')}`)
    return mended
  }
}
