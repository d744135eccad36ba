import { families } from '#shared/catalogue/index.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, isObject, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import type { PlanOptions } from '#shared/plans.ts'
import { isChunk, seqOf } from '../log/events.ts'
import { MAX_EVENTS } from '../log/limits.ts'
import type { FormatVersion, Header, Row } from '../log/log.ts'
import { rangeWidth } from '../log/references.ts'
import { Gate, turnEndingOf, type RowOutcome } from './gate.ts'
import { builtInRules, type RuleSet } from './index.ts'
import { Inspected } from './inspected.ts'
import { Ledger } from './ledger.ts'
import type { Stage } from './repair.ts'
import { ANY_EVENT, HEADER_ROW, type Check, type Event, type Fault, type Mend, type Refusal } from './rule.ts'
import type { Rule, RowRef, Surroundings } from './rule.ts'
import { SessionState } from './state.ts'

const LOOKAHEAD_ROWS = 256
const LOOKAHEAD_BYTES = 16 * 2 ** 20

export interface CheckerSetting {
  header: Header
  compressed: boolean
  surroundings: Surroundings
  hasAttachment: (attachmentId: string) => boolean
  options?: PlanOptions
  rules?: RuleSet
}

/** The rules for one type of event, in order. Their methods are looked up once, since every rule has another shape. */
interface Concerned {
  inspecting: { at: number; inspect: (event: Event) => void }[]
  folding: ((event: Event) => void)[]
}

/** One streaming pass of every rule over a log. After a fault it carries on as if the fault were mended. */
export class Checker implements Check, Stage {
  readonly version: FormatVersion
  readonly header: Header
  readonly surroundings: Surroundings
  readonly hasAttachment: (attachmentId: string) => boolean
  readonly state = new SessionState()
  readonly ledger: Ledger
  readonly gate: Gate
  gap: string | undefined
  lastGap: string | undefined
  current: Inspected | undefined
  /** A row is not an event or is out of sequence. The rules stop, since what follows makes no sense until that is mended. */
  outOfSequence = false
  /** A refusal came after a repair that DSH does not need, which may have brought it about. */
  refusalInDoubt = false

  readonly #rules: Rule[]
  readonly #envelopeRules: number
  readonly #concerned = new Map<string, Concerned>()
  readonly #arrivals = new Map<number, Mend>()
  #queue: Inspected[] = []
  #next = 0
  #queuedBytes = 0
  #rowCount = 0
  #expectedSeq = 0
  #citedByRange = 0
  #last = HEADER_ROW
  #refusals = new Set<Refusal>()
  #endsBadly = false
  #mendedUnasked = false

  constructor({ header, compressed, surroundings, hasAttachment, options, rules = builtInRules }: CheckerSetting) {
    this.version = header.version
    this.header = header
    this.surroundings = surroundings
    this.hasAttachment = hasAttachment
    this.ledger = new Ledger(options)
    this.gate = new Gate(header.version, compressed)
    const envelope = rules.envelope.flatMap((create) => create(this) ?? [])
    this.#envelopeRules = envelope.length
    this.#rules = [...envelope, ...[...rules.loader, ...rules.wellness].flatMap((create) => create(this) ?? [])]
  }

  /** Takes the next rows. The last few wait, so that rules can look ahead. */
  push(rows: Row[]): void {
    this.#queue = this.#queue.slice(this.#next)
    this.#next = 0
    for (const row of rows) {
      const seq = row.outline?.seq ?? seqOf(asObject(row.value), this.version) ?? -1
      const ref = { index: this.#rowCount++, origin: row.origin, frame: row.frame, seq, storedSeq: row.storedSeq }
      this.#queue.push(new Inspected(ref, this.version, row))
      this.#queuedBytes += row.raw?.length ?? 0
    }
    while (this.#queue.length - this.#next > (this.#queuedBytes > LOOKAHEAD_BYTES ? 8 : LOOKAHEAD_ROWS)) this.#step()
  }

  /** Checks the rows that wait. */
  drain(): void {
    while (this.#next < this.#queue.length) this.#step()
  }

  finish(): void {
    this.drain()
    if (this.outOfSequence) return
    this.#refusals.clear()
    for (const rule of this.#rules) rule.finish?.()
    this.gate.end(this.#refusals)
  }

  report(fault: Fault, row = this.current?.ref ?? this.#last): Mend {
    const { refusal, code } = fault
    // What is wrong with a row that a repair brought here, or gave its type, says nothing of the stored log.
    if (refusal && (!this.current || (this.current.row && !this.current.retyped))) {
      if (refusal === 'deferred' && !this.gate.cut) this.#endsBadly = this.refusesEnd()
      this.#refusals.add(refusal)
      this.refusalInDoubt ||= this.#mendedUnasked && !this.gate.refused
    }
    const own = row === this.current?.ref ? this.current : undefined
    const relational = code in families.lifecycle || code in families.surface || code === 'inbox-splice-invalid'
    const follows =
      fault.follows ??
      (code in families.behaviour ? undefined : own?.spreading) ??
      (refusal || relational ? own?.row?.editedFor?.[0] : undefined) ??
      (relational ? this.gap : undefined)
    const mend = this.ledger.report({ ...fault, follows }, row, this)
    if (own && fault.spreads) own.spreading ??= mend.findingId
    if (!refusal && mend.active && !this.gate.refused) this.#mendedUnasked = true
    return mend
  }

  extend(mend: Mend): Mend {
    return mend.on(this.current?.ref)
  }

  insertedBy(seq: number): Mend | undefined {
    return this.#arrivals.get(seq)
  }

  ahead(wanted: (event: Event) => boolean, boundary?: (event: Event) => boolean): Event | undefined {
    const end = Math.min(this.#queue.length, this.#next + LOOKAHEAD_ROWS)
    for (let at = this.#next; at < end; at++) {
      const event = this.#queue[at]!
      if (event.gone) continue
      if (wanted(event)) return event
      if (boundary?.(event)) break
    }
    return undefined
  }

  readAs(value: JsonObject): void {
    this.current!.become(value)
    this.current!.upgraded = true
  }

  patch(row: RowRef, path: JsonPath, value: Json | undefined, by: Mend): Json | undefined {
    return this.#inFlight(row)?.patch(path, value, by)
  }

  takeUpgrade(row: RowRef): JsonObject | undefined {
    const event = this.#inFlight(row)
    if (!event?.upgraded) return undefined
    event.upgraded = false
    return event.value
  }

  drop(row: RowRef): void {
    const event = this.#inFlight(row)
    if (event) event.gone = true
  }

  admit(row: RowRef, value: JsonObject, by: Mend): void {
    const inserted = row.seq < 0
    const event = new Inspected(row, this.version, undefined, inserted ? { seq: 0, time: 0, ...value } : value)
    event.editedBy = by
    if (inserted) {
      this.#arrivals.set(row.seq, by)
      event.spreading = by.findingId
    }
    this.#run(event, inserted ? this.#envelopeRules : 0)
  }

  #inFlight(row: RowRef): Inspected | undefined {
    if (row.index === this.current?.ref.index) return this.current
    const event = this.#queue[row.index - (this.#queue[0]?.ref.index ?? 0)]
    return event && row.index >= (this.#queue[this.#next]?.ref.index ?? Infinity) ? event : undefined
  }

  #step(): void {
    const event = this.#queue[this.#next++]!
    const row = event.row!
    const ending = turnEndingOf(event, this.version)
    this.#queuedBytes -= row.raw?.length ?? 0
    this.#last = event.ref
    this.gap = row.gap ?? this.gap
    this.lastGap = this.gap ?? this.lastGap
    if (this.#refusals.size > 0) this.#refusals.clear()

    const decoding = this.#decodingOf(event, row)
    if (!this.gate.cut && (decoding !== 'fine' || row.tail === 'hidden')) this.#endsBadly = this.refusesEnd()
    this.outOfSequence ||= decoding !== 'fine'
    if (!event.gone && (row.outline || isObject(row.value))) this.#run(event, 0)
    this.gate.pass(row, { refusals: this.#refusals, decoding, ending }, this.#endsBadly)
    if (ending && !event.gone) this.gap = undefined
  }

  #decodingOf(event: Inspected, row: Row): RowOutcome['decoding'] {
    if (!row.outline && row.value === undefined) return 'junk'
    if (event.ref.seq !== this.#expectedSeq) return 'misnumbered'
    this.#expectedSeq += event.width
    const sources = event.outline ? undefined : event.value.sourceEventSeqs
    // A longer list than that is refused, and mended, without being written out.
    if (sources) this.#citedByRange += Math.min(rangeWidth(sources), event.ref.seq)
    if (this.#citedByRange > MAX_EVENTS) throw new WorkbenchError('ranges-past-limit', { limit: MAX_EVENTS })
    return 'fine'
  }

  #run(event: Inspected, firstRule: number): void {
    const outer = this.current
    this.current = event
    const concerned = this.#inspect(event, firstRule)
    if (!event.gone && !this.outOfSequence) for (const fold of concerned.folding) fold(event)
    this.current = outer
  }

  /** Returns the rules for the type that the event ends up with. */
  #inspect(event: Inspected, firstRule: number): Concerned {
    const lastRule = this.outOfSequence ? this.#envelopeRules : this.#rules.length
    const { type } = event
    const concerned = this.#rulesFor(type)
    for (const { at, inspect } of concerned.inspecting) {
      if (at >= lastRule || event.gone) break
      if (at >= firstRule) inspect(event)
      if (event.type !== type) return this.#inspect(event, at + 1)
    }
    return concerned
  }

  #rulesFor(type: string): Concerned {
    return this.#concerned.get(type) ?? this.#gatherRules(type)
  }

  #gatherRules(type: string): Concerned {
    const any = this.version >= 2 || !isChunk(type)
    const concerned: Concerned = { inspecting: [], folding: [] }
    for (const [at, rule] of this.#rules.entries()) {
      const { types = [ANY_EVENT] } = rule
      if (!types.includes(type) && !(any && types.includes(ANY_EVENT))) continue
      if (rule.inspect) concerned.inspecting.push({ at, inspect: rule.inspect.bind(rule) })
      if (rule.fold) concerned.folding.push(rule.fold.bind(rule))
    }
    this.#concerned.set(type, concerned)
    return concerned
  }

  /** Whether DSH would refuse the log if it ended here. */
  refusesEnd(): boolean {
    return this.#rules.some((rule) => rule.refusesEnd?.())
  }
}
