import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isObject, isText, type JsonObject, type JsonPath } from '#shared/json.ts'
import { pluginSource } from '../../log/events.ts'
import { INVENTED_ID } from '../common/placeholders.ts'
import { isType } from '../lifecycle/scopes.ts'
import { refused, repeated } from '../refusals.ts'
import type { Check, Event, Mend, RowRef, Rule, RuleFactory } from '../rule.ts'
import { isStored, resolveSpan } from './span.ts'

const IDENTITY = ['compactionId', 'sourceCommandId']
const INTERRUPTED = 'The compaction was interrupted; the repair closed it.'

interface Open {
  start: Event
  summarised: boolean
  /** The first turn boundary it was open across. That is legal only if a seed marker later abandons it. */
  crossing?: { row: RowRef; type: string }
}

/** One compaction at a time, within one turn, with one summary over an exact span of the surface. */
export const compaction: RuleFactory = (check) => new Compaction(check)

class Compaction implements Rule {
  readonly #check: Check
  #open: Open | undefined
  /** In v0 and v1, migration puts a seed marker before this seq. */
  #cut: number | undefined
  /** The compaction that this marker abandons, while more of it may yet follow. */
  #abandoned: Open | undefined

  constructor(check: Check) {
    this.#check = check
    this.#cut = check.header.seedLength
  }

  inspect(event: Event): void {
    if (this.#cut !== undefined && event.ref.seq >= this.#cut) {
      this.#abandoned = this.#open?.crossing ? undefined : this.#open
      this.#open = this.#cut = undefined
    }
    const { type } = event
    if (type === 'compaction/prune') this.#span(event)
    else if (type === 'user/message') this.#checkpoint(event)
    else if (type === 'compaction/start') this.#start(event)
    else if (type === 'compaction/summary') this.#summary(event)
    else if (type === 'compaction/end') this.#end(event)
  }

  fold(event: Event): void {
    const { type, ref } = event
    if (this.#abandoned && /^(turn\/|compaction\/start$|session\/end-seed$)/.test(type)) this.#abandoned = undefined
    if (type === 'compaction/start') this.#open = { start: event, summarised: false }
    else if (type === 'compaction/end' || type === 'session/end-seed') this.#open = undefined
    else if (this.#open && type === 'compaction/summary') this.#open.summarised = true
    else if (this.#open && (type === 'turn/start' || type === 'turn/end')) this.#open.crossing ??= { row: ref, type }
  }

  refusesEnd(): boolean {
    return this.#open?.crossing !== undefined && this.#cut === undefined
  }

  finish(): void {
    if (this.refusesEnd()) this.#closeAtCrossing()
  }

  #bracket(dshSays: string, path?: JsonPath, row?: RowRef): Mend {
    return this.#check.report(refused('compaction-bracket-invalid', 'medium', dshSays, path), row)
  }

  /** A compaction that goes on after the inherited cut is kept whole, by moving the cut to its start. */
  #resume({ compactionId }: JsonObject, dshSays: string): void {
    const start = this.#abandoned?.start
    if (!start || start.ref.seq < 0 || start.data.compactionId !== compactionId) return
    this.#check.report(refused('seed-marker-invalid', 'medium', dshSays)).setHeader('seedLength', start.ref.seq)
    this.#open = this.#abandoned
    this.#abandoned = undefined
  }

  #endRow({ start: { data }, summarised }: Open): JsonObject {
    const { compactionId, sourceCommandId, turn } = data
    const members = { compactionId, sourceCommandId, turn, error: summarised ? undefined : INTERRUPTED }
    return {
      type: 'compaction/end',
      data: Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)),
    }
  }

  #closeAtCrossing(): void {
    const open = this.#open
    if (!open?.crossing) return
    const { row, type } = open.crossing
    this.#bracket(`${type} crosses an open compaction`, undefined, row).insert(this.#endRow(open), row)
    this.#open = undefined
  }

  #start({ data, ref }: Event): void {
    const check = this.#check
    this.#closeAtCrossing()
    if (this.#open) {
      const dshSays = 'compaction/start overlaps an open compaction'
      if (isDeepStrictEqual(this.#open.start.data, data)) return void check.report(repeated(dshSays)).remove()
      this.#bracket(dshSays).insert(this.#endRow(this.#open))
    }
    this.#conform(['data'], data, { turn: check.state.turn || null }, 'compaction/start does not match the open turn')
    if (isText(data.compactionId)) return
    const next = check.ahead(isType('compaction/summary', 'compaction/end'))?.data.compactionId
    const id = isText(next) ? next : `${INVENTED_ID}compaction-${ref.origin}`
    this.#conform(['data'], data, { compactionId: id }, 'compactionId requires a nonempty string')
  }

  #summary(event: Event): void {
    const { data, type } = event
    if (!this.#span(event)) return
    const unmatched = `${type} has no matching compaction/start`
    this.#resume(data, unmatched)
    if (this.#open?.start.data.turn !== (this.#check.state.turn || null)) this.#closeAtCrossing()
    if (!this.#open) {
      const mend = this.#bracket(unmatched)
      const late = this.#check.ahead(isType('compaction/start'), isType('compaction/summary', 'turn/start', 'turn/end'))
      const identity = Object.fromEntries(IDENTITY.filter((key) => isText(data[key])).map((key) => [key, data[key]]))
      if (late) mend.pull(late)
      else mend.insert({ type: 'compaction/start', data: { ...identity, turn: this.#check.state.turn || null } })
    }
    if (this.#open?.summarised) this.#bracket('compaction/summary repeats').remove()
    else this.#belong(['data'], data, unmatched)
  }

  #end({ data, type }: Event): void {
    this.#closeAtCrossing()
    const unmatched = `${type} has no matching compaction/start`
    this.#resume(data, unmatched)
    const open = this.#open
    if (!open) return void this.#bracket(unmatched).remove()
    this.#belong(['data'], data, unmatched)
    this.#conform(['data'], data, { turn: open.start.data.turn }, 'compaction/end changes its owner turn')
    if (open.summarised || data.error !== undefined) return
    this.#bracket('successful compaction/end requires one summary').set(['data', 'error'], INTERRUPTED)
  }

  #checkpoint({ data, value }: Event): void {
    const source = asObject(data.source)
    const { version } = this.#check
    const isCheckpoint =
      source.kind === 'compact-checkpoint' || (version < 4 && source.kind === 'plugin' && source.plugin === 'compact')
    if (!isCheckpoint || !isObject(value.surfaceOp)) return
    const unmatched = 'compaction checkpoint has no matching compaction/start'
    this.#resume(source, unmatched)
    if (this.#open) return this.#belong(['data', 'source'], source, unmatched)
    // As an ordinary plugin's message it shadows the same span, and needs no bracket.
    const path = ['data', 'source']
    this.#bracket(unmatched, path).unset(path).set(path, pluginSource('compaction', version))
  }

  #belong(base: JsonPath, holder: JsonObject, dshSays: string): void {
    const start = this.#open?.start
    if (!start) return
    // DSH compares ids with `===`, which no object or list passes.
    if (start.data.sourceCommandId instanceof Object) {
      this.#bracket(dshSays).unset(['data', 'sourceCommandId'], start.ref)
      delete start.data.sourceCommandId
    }
    this.#conform(base, holder, Object.fromEntries(IDENTITY.map((key) => [key, start.data[key]])), dshSays)
  }

  #conform(base: JsonPath, holder: JsonObject, wanted: JsonObject, dshSays: string): void {
    for (const [key, value] of Object.entries(wanted)) {
      if (holder[key] === value) continue
      const path = [...base, key]
      const cause = this.#open?.start.editedBy
      const mend = cause ? this.#check.extend(cause) : this.#bracket(dshSays, path)
      if (value === undefined) mend.unset(path)
      else mend.set(path, value)
    }
  }

  /** False when nothing of the span is left, and so the row went. */
  #span({ data, type }: Event): boolean {
    const check = this.#check
    const range = asObject(data.shadowedRange)
    const listed = asArray(data.shadowedSeqs).filter((seq) => typeof seq === 'number')
    const { nodes, problem, widenedBy } = resolveSpan(check, range.start, range.end, listed)
    const exact = !problem && isDeepStrictEqual(nodes.filter(isStored), data.shadowedSeqs)
    if (exact && !widenedBy) return true
    const dshSays =
      problem === 'covers-head'
        ? 'compaction cannot shadow the protected system head'
        : `${type} shadowedSeqs do not name an exact current surface span`
    const mend = exact
      ? check.extend(widenedBy!)
      : check.report(refused('compaction-span-invalid', 'medium', dshSays, ['data', 'shadowedSeqs']))
    if (nodes.length === 0) mend.remove()
    else
      mend.set(['data', 'shadowedRange'], { start: nodes[0]!, end: nodes.at(-1)! }).set(['data', 'shadowedSeqs'], nodes)
    return nodes.length > 0
  }
}
