import { asArray, asObject, isObject, isText, valueAt, toText, type Json, type JsonPath } from '#shared/json.ts'
import { messageOf, resultPath } from '../../log/events.ts'
import { refused, repeated } from '../refusals.ts'
import type { Check, Event, Mend, Rule, RuleFactory } from '../rule.ts'
import { Announcements, knownAs, type Announced } from './announcements.ts'
import { blocksOf, rewriteCall } from '../common/call-copies.ts'
import { callRow, closerIdPrefix, closingResult, INVENTED_ID, NOT_STARTED } from '../common/placeholders.ts'
import { isType } from './scopes.ts'

const SOURCE_ID = ['data', 'message', 'source', 'callId']

/** Every call is announced once, started as announced, and answered once before its step ends. */
export const calls: RuleFactory = (check) => new Calls(check)

const isAppend = ({ type, value }: Event): boolean => type === 'tool/result' && value.surfaceOp === 'append'
const isMisdecoded = (text: Json | undefined): boolean => typeof text === 'string' && text.includes('\ufffd')

class Calls implements Rule {
  readonly types = ['assistant/message', 'tool/call', 'tool/result', 'step/end', 'user/message']
  readonly #check: Check
  readonly #announcements: Announcements
  readonly #resultId: JsonPath
  #answeredInStep = new Set<Json | undefined>()

  constructor(check: Check) {
    this.#check = check
    this.#announcements = new Announcements(check)
    this.#resultId = [...resultPath(check.version), 'toolCallId']
  }

  inspect(event: Event): void {
    const { type } = event
    if (type === 'tool/call') this.#start(event)
    else if (isAppend(event)) this.#answer(event)
    else if (type === 'step/end') this.#answerAll(event, true)
    else if (this.#check.gap && type !== 'tool/result') this.#answerAll(event, false)
    if (type === 'assistant/message') this.#announce(event)
  }

  fold(event: Event): void {
    const { calls } = this.#check.state
    if (event.type === 'assistant/message') {
      this.#announcements.fold(event)
      this.#announcements.remember(event)
    } else if (event.type === 'tool/call') {
      const call = calls.get(event.data.callId as string)
      if (call) call.callSeq = event.ref.seq
    } else if (isAppend(event)) {
      const id = this.#idsOf(event).find((candidate) => calls.has(candidate as string))
      calls.delete(id as string)
      this.#answeredInStep.add(id)
      this.#announcements.remember(event)
    } else if (event.type === 'step/end') {
      calls.clear()
      this.#answeredInStep = new Set()
    }
  }

  #idsOf({ value }: Event): (Json | undefined)[] {
    return [valueAt(value, this.#resultId), valueAt(value, SOURCE_ID)]
  }

  #announce(event: Event): void {
    const { calls } = this.#check.state
    const again =
      calls.size > 0 && blocksOf(event).find(({ type, id }) => type === 'tool-call' && calls.has(id as string))
    if (again && this.#announcements.isRepeat(event)) {
      this.#check.report(repeated(`assistant/message repeats advertised tool call ${toText(again.id)}`)).remove()
    } else this.#announcements.inspect(event)
  }

  #start(event: Event): void {
    const check = this.#check
    const { callId, name, arguments: input } = event.data
    const label = `tool/call ${isText(callId) ? callId : ''}`
    const waiting = this.#announcements.pending.filter(({ callSeq }) => callSeq === undefined)
    const named = waiting.filter((call) => knownAs(call, callId))
    const alike = ({ stored }: Announced): boolean => stored.name === name && stored.arguments === input
    let call = named.find(alike) ?? named[0]
    // After a gap, a call that was already answered is the other branch's, and has a result of its own.
    if (!call && (check.state.calls.has(callId as string) || (this.#answeredInStep.has(callId) && !check.gap))) {
      return void check.report(repeated(`${label} does not match one advertised tool call`)).remove()
    }
    call ??= waiting.find(alike) ?? (isText(callId) ? undefined : waiting[0])
    if (!call) {
      const id = isText(callId) ? callId : `${INVENTED_ID}call-${event.ref.origin}`
      call = this.#announcements.supply(this.#unadvertised(`${label} has no advertised tool lifecycle`), id, event.data)
    }
    if (call) this.#conform(event, call, label)
  }

  /** The message is what the model said, so the `tool/call` yields to it, unless its copy is the garbled one. */
  #conform({ data }: Event, call: Announced, label: string): void {
    const check = this.#check
    for (const [field, member] of [
      ['id', 'callId'],
      ['name', 'name'],
      ['arguments', 'arguments'],
    ] as const) {
      const [announced, started] = [call[field], data[member]]
      if (announced === started && !isObject(started) && !Array.isArray(started)) continue
      const path = ['data', member]
      if (call.changedBy && started === call.stored[field] && typeof announced === 'string') {
        check.extend(call.changedBy).set(path, announced)
        continue
      }
      const fault =
        started === undefined && check.version < 2
          ? refused('legacy-member-missing', 'medium', `lacks required member "${member}"`, path)
          : refused('tool-call-unadvertised', 'medium', `${label} does not match one advertised tool call`, path)
      if (isText(announced) && (!isMisdecoded(announced) || isMisdecoded(started) || !isText(started))) {
        const mend = check.report(field === 'id' ? fault : { ...fault, risk: 'low' }).set(path, announced)
        if (field === 'id') Object.assign(call, { stored: { ...call.stored, id: started }, changedBy: mend })
        continue
      }
      const value =
        typeof started === 'string'
          ? started
          : typeof announced === 'string'
            ? announced
            : JSON.stringify(started ?? announced ?? {})
      const mend = check.report(isText(announced) ? { ...fault, declares: 'reworded' } : fault)
      rewriteCall(mend, call.streamed, call.blockIndex, field, value)
      mend.set(path, value)
      call[field] = value
    }
  }

  #answer(event: Event): void {
    const check = this.#check
    const ids = this.#idsOf(event)
    const label = `tool/result ${ids.find(isText) ?? ''}`
    let call = this.#callOf(event, ids)
    if (!call) {
      const dshSays = `${label} has no advertised tool lifecycle`
      if (this.#announcements.isRepeat(event)) return void check.report(repeated(dshSays)).remove()
      const id = ids.find(isText) ?? `${INVENTED_ID}call-${event.ref.origin}`
      const start = check.ahead((next) => next.type === 'tool/call' && next.data.callId === id, isType('turn/start'))
      call = this.#announcements.supply(this.#unadvertised(dshSays), id, start?.data ?? {})
      if (!call) return
    }
    for (const [at, path] of [this.#resultId, SOURCE_ID].entries()) {
      // Where the holder itself is broken, the payload rules rebuild it first.
      if (ids[at] === call.id || !isObject(valueAt(event.value, path.slice(0, -1)))) continue
      if (at === 0 && check.version < 4 && blocksOf(event)[0]?.type !== 'tool-result') continue
      const follows = call.changedBy && ids[at] === call.stored.id ? check.extend(call.changedBy) : undefined
      const mend = follows ?? this.#unadvertised(`${label} has no advertised tool lifecycle`, path)
      mend.set(path, call.id)
    }
    if (call.callSeq === undefined && !this.#isNotStartedCloser(event, call.id)) {
      const mend = this.#unadvertised(`${label} is not the exact TOOL_NOT_STARTED repair`)
      if (!this.#pullStart(mend, call)) mend.insert(callRow(check, call))
    }
  }

  #callOf(event: Event, ids: (Json | undefined)[]): Announced | undefined {
    const { pending } = this.#announcements
    const cited = asArray(event.value.sourceEventSeqs)
    const isCited = ({ callSeq }: Announced): boolean => callSeq !== undefined && cited.includes(callSeq)
    const named = pending.filter((call) => ids.some((id) => knownAs(call, id)))
    // Calls that shared an id are told apart by the `tool/call` that the result cites, and otherwise by their order.
    return named.find(isCited) ?? named[0] ?? pending.find(isCited) ?? (ids.some(isText) ? undefined : pending[0])
  }

  #isNotStartedCloser({ value, data }: Event, callId: string): boolean {
    const { name, code } = asObject(data.error)
    const { isError, content } = asObject(valueAt(value, resultPath(this.#check.version)))
    const { id } = messageOf(value)
    if (name !== NOT_STARTED.error.name || code !== NOT_STARTED.error.code || isError !== true) return false
    if (value.sourceEventSeqs !== undefined || !isText(id)) return false
    if (id.startsWith(`forked-tool-result-${callId}-`)) return true
    const prefix = closerIdPrefix(callId)
    const [block, ...others] = asArray(content).map(asObject)
    const numbered = id.startsWith(prefix) && /^(0|[1-9]\d{0,14})$/.test(id.slice(prefix.length))
    return numbered && others.length === 0 && block?.type === 'text' && block.text === NOT_STARTED.text
  }

  /** At a step's end; and after a gap before the next message, so that nothing comes between a call and its result. */
  #answerAll(event: Event, stepEnds: boolean): void {
    const check = this.#check
    for (const call of this.#announcements.pending) {
      if (!check.state.calls.has(call.id)) continue
      const late = check.ahead(
        (next) => isAppend(next) && this.#idsOf(next).some((id) => knownAs(call, id)),
        (next) => next.afterGap || blocksOf(next).some(({ id }) => knownAs(call, id)),
      )
      if (late && !stepEnds) continue
      const fault = refused('tool-call-unanswered', 'medium', `step/end leaves unresolved tool call ${call.id}`)
      const mend = check.report({ ...fault, params: { tool: isText(call.name) ? call.name : call.id } })
      if (call.callSeq === undefined) this.#pullStart(mend, call)
      if (late) mend.pull(late)
      if (check.state.calls.has(call.id)) mend.insert(closingResult(check, call, event.ref.seq))
    }
  }

  #pullStart(mend: Mend, call: Announced): boolean {
    const start = this.#check.ahead(
      (next) => next.type === 'tool/call' && knownAs(call, next.data.callId),
      (next) => next.afterGap || blocksOf(next).some(({ id }) => knownAs(call, id)),
    )
    if (start) mend.pull(start)
    return call.callSeq !== undefined
  }

  #unadvertised(dshSays: string, path?: JsonPath): Mend {
    return this.#check.report({ ...refused('tool-call-unadvertised', 'medium', dshSays, path), spreads: !path })
  }
}
