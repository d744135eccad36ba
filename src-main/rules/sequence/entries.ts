import { crc32 } from 'node:zlib'
import { asObject, isObject, type JsonObject } from '#shared/json.ts'
import { Column } from '../../log/column.ts'
import { isChunk, isPacked, messageOf, seqKey, seqOf, widthOf } from '../../log/events.ts'
import { MIB } from '../../log/limits.ts'
import type { FormatVersion, Log, Row } from '../../log/log.ts'
import type { RowRef } from '../rule.ts'
import { RecentChunks } from './chunks.ts'
import { isBlank, salvageText, startsRow } from './lines.ts'

/** DSH writes closers, a `step/end` among them, and then a marker when it takes a session for crashed. */
const KINDS = ['other', 'chunk', 'step-end', 'closer', 'marker'] as const
type Kind = (typeof KINDS)[number]

/** Neighbouring lines that are not events. */
export interface Junk {
  rows: { ref: RowRef; isJson: boolean }[]
  /** The entries found in them; the end is exclusive. */
  entries: [first: number, end: number]
  exact: boolean
  /** The finding that cut the line, if the container did. */
  follows?: string
}

const LONGEST_JUNK = 16 * MIB

function kindOf(event: JsonObject): Kind {
  const data = asObject(event.data)
  const { id } = event.type === 'tool/result' ? messageOf(event) : { id: undefined }
  if (typeof id === 'string' && id.startsWith('interrupted-tool-result-')) return 'closer'
  if (event.type === 'turn/end' && asObject(data.reason).kind === 'interrupted') return 'closer'
  if (event.type === 'session/end-seed' && data.inherited !== true) return 'marker'
  if (event.type === 'step/end') return 'step-end'
  return isChunk(event.type) ? 'chunk' : 'other'
}

const isEvent = (value: unknown): value is JsonObject =>
  isObject(value) && ('seq' in value || 'seq0' in value || 'data' in value)

/** Every event of a log, stored or salvaged, as a few numbers each. An entry is its position here. */
export class Entries {
  readonly version: FormatVersion
  /** NaN where the row has none. */
  readonly seq = new Column()
  readonly width = new Column()
  /** Equal for equal rows, seq and time included. */
  readonly hash = new Column()
  readonly junk: Junk[] = []
  /** The values of entries that come from junk, or that may need rewriting. */
  readonly values = new Map<number, JsonObject>()
  readonly salvaged = new Map<number, Junk>()
  /** Chunk rows whose first events are stored already, and how many. */
  readonly repeats = new Map<number, number>()
  /** Packed rows that lost their type, which `values` has again. */
  readonly retyped = new Set<number>()
  /** Packed rows whose times tell of another number of events than their items do. */
  readonly timedWidths = new Map<number, number>()
  /** The finding that explains a hole before an entry. */
  readonly gaps = new Map<number, string>()
  readonly #index = new Column()
  readonly #origin = new Column()
  readonly #frame = new Column()
  /** The kind's number, doubled, plus one for a row numbered by `seq0`. */
  readonly #flags = new Column()
  readonly #chunks = new RecentChunks()
  readonly #onEvent: ((event: JsonObject, entry: number) => void) | undefined
  #pending: { rows: Junk['rows']; lines: string[]; length: number; follows?: string } | undefined

  private constructor(version: FormatVersion, onEvent?: (event: JsonObject, entry: number) => void) {
    this.version = version
    this.#onEvent = onEvent
  }

  static async of(log: Log, onEvent?: (event: JsonObject, entry: number) => void): Promise<Entries> {
    const entries = new Entries(log.header.version, onEvent)
    let index = 0
    for await (const batch of log.rows()) for (const row of batch) entries.#addRow(row, index++)
    entries.#endJunk()
    return entries
  }

  get count(): number {
    return this.seq.length
  }

  end(entry: number): number {
    return this.seq.get(entry) + this.width.get(entry)
  }

  kind(entry: number): Kind {
    return KINDS[this.#flags.get(entry) >> 1] ?? 'other'
  }

  seqKey(entry: number): 'seq' | 'seq0' {
    return this.#flags.get(entry) & 1 ? 'seq0' : 'seq'
  }

  /** The row that holds it. */
  ref(entry: number): RowRef {
    const seq = this.seq.get(entry)
    const [index, origin, frame] = [this.#index.get(entry), this.#origin.get(entry), this.#frame.get(entry)]
    return { index, origin, frame, seq: Number.isNaN(seq) ? -1 : seq }
  }

  /** Whether the row is its own, as opposed to shared with an entry before it. */
  ownsRow(entry: number): boolean {
    return this.#index.get(entry) !== this.#index.get(entry - 1)
  }

  #addRow({ value, raw, origin, frame, gap }: Row, index: number): void {
    if (isEvent(value)) {
      this.#endJunk(value)
      if (gap) this.gaps.set(this.count, gap)
      this.#add(value, raw, { index, origin, frame, seq: -1 })
      return
    }
    const text = raw?.toString() ?? (value === undefined ? '' : JSON.stringify(value))
    if (startsRow(text) || (this.#pending?.length ?? 0) > LONGEST_JUNK) this.#endJunk()
    const pending = (this.#pending ??= { rows: [], lines: [], length: 0, follows: gap })
    pending.rows.push({ ref: { index, origin, frame, seq: -1 }, isJson: value !== undefined })
    // A second copy of the header says nothing that the first does not.
    pending.lines.push(asObject(value).type === 'session' ? '' : text)
    pending.length += text.length
    if (pending.lines.length === 1 && isBlank(pending.lines[0]!)) this.#endJunk()
  }

  #endJunk(next?: JsonObject): void {
    if (!this.#pending) return
    const { rows, lines, follows } = this.#pending
    this.#pending = undefined
    const afterStream = this.kind(this.count - 1) === 'chunk' && this.#chunks.finished
    const { events, exact } = salvageText(lines.join('\n'), { version: this.version, afterStream, next })
    const junk: Junk = { rows, entries: [this.count, this.count + events.length], exact, follows }
    this.junk.push(junk)
    const lossy = !exact || events.length === 0 || lines.some((line) => line.includes('\0'))
    for (let entry = junk.entries[0]; lossy && entry <= junk.entries[1]; entry++) {
      this.gaps.set(entry, follows ?? 'row-unparsable')
    }
    for (const event of events) {
      this.salvaged.set(this.count, junk)
      this.values.set(this.count, event)
      this.#add(event, undefined, rows[0]!.ref)
    }
  }

  #add(stored: JsonObject, raw: Buffer | undefined, { index, origin, frame }: RowRef): void {
    const { version, count: entry } = this
    const event = version < 2 ? this.#readChunks(stored, entry) : stored
    const text = raw ?? Buffer.from(JSON.stringify(stored))
    const line = text.at(-1) === 13 ? text.subarray(0, -1) : text
    this.seq.push(seqOf(event, version) ?? NaN)
    this.width.push(widthOf(event, version))
    this.hash.push(crc32(line) + (line.length % 2 ** 20) * 2 ** 32)
    this.#flags.push(KINDS.indexOf(kindOf(event)) * 2 + Number(seqKey(event, version) === 'seq0'))
    this.#index.push(index)
    this.#origin.push(origin)
    this.#frame.push(frame)
    this.#onEvent?.(event, entry)
  }

  #readChunks(stored: JsonObject, entry: number): JsonObject {
    const type = 'seq0' in stored && !isPacked(stored.type) ? this.#chunks.typeOf(stored) : undefined
    const event = type ? { ...stored, type } : stored
    if (type) this.retyped.add(entry)
    const repeats = this.#chunks.repeatsIn(event)
    if (repeats > 0) this.repeats.set(entry, repeats)
    const width = widthOf(event, this.version)
    if (type || (repeats > 0 && repeats < width)) this.values.set(entry, event)
    const { dt } = asObject(event.data)
    if (isPacked(event.type) && Array.isArray(dt) && dt.length + 1 !== width) this.timedWidths.set(entry, dt.length + 1)
    return event
  }
}
