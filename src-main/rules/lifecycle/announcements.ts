import { isDeepStrictEqual } from 'node:util'
import { isText, type Json, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { refused } from '../refusals.ts'
import type { Check, Event, Mend } from '../rule.ts'
import type { PendingCall } from '../state.ts'
import { assembleAttempt, restoreMessage } from './attempts.ts'
import { blocksOf, firstStreamed, rewriteCall, streamedBy, type Streamed } from '../common/call-copies.ts'
import { assistantRow, INVENTED_ID, UNKNOWN_TOOL } from '../common/placeholders.ts'
import { isType } from './scopes.ts'

const REMEMBERED_MESSAGES = 32

export interface Announced extends PendingCall {
  /** The call as the log has it, which is how its later rows name it. */
  stored: JsonObject
  changedBy: Mend | undefined
  streamed: Streamed
  blockIndex: number
}

export const knownAs = (call: Announced, id: Json | undefined): boolean => call.id === id || call.stored.id === id

const announces = (event: Event, id: Json | undefined): boolean =>
  event.type === 'assistant/message' && blocksOf(event).some((block) => block.type === 'tool-call' && block.id === id)

/** The assistant's side of tool calls: each block gets a usable id, and a call without a block gets one. */
export class Announcements {
  readonly #check: Check
  readonly #stored = new WeakMap<JsonObject, JsonObject>()
  readonly #recent: JsonObject[] = []

  constructor(check: Check) {
    this.#check = check
  }

  get pending(): Announced[] {
    return [...this.#check.state.calls.values()] as Announced[]
  }

  remember(event: Event): void {
    if (this.#recent.push(messageOf(event.value)) > REMEMBERED_MESSAGES) this.#recent.shift()
  }

  isRepeat(event: Event): boolean {
    const { id, content } = messageOf(event.value)
    return this.#recent.some((earlier) => earlier.id === id && isDeepStrictEqual(earlier.content, content))
  }

  inspect(event: Event): void {
    const check = this.#check
    const taken = new Set(check.state.calls.keys())
    let position = 0
    for (const [at, block] of blocksOf(event).entries()) {
      if (block.type !== 'tool-call') continue
      this.#stored.set(block, { ...block })
      const nameless = check.version < 3 && !isText(block.name)
      if (nameless || !isText(block.id) || taken.has(block.id)) this.#identify(event, at, block, taken, position)
      taken.add(block.id as string)
      position++
    }
  }

  fold(event: Event): void {
    for (const [blockIndex, block] of blocksOf(event).entries()) {
      if (block.type !== 'tool-call' || !isText(block.id)) continue
      const call: Announced = {
        id: block.id,
        name: block.name,
        arguments: block.arguments,
        stored: this.#stored.get(block) ?? block,
        changedBy: event.editedBy,
        streamed: streamedBy(this.#check, event),
        blockIndex,
      }
      this.#check.state.calls.set(call.id, call)
    }
  }

  /** Brings in the message that announces a call: from further on, from its chunks, or else a new one. */
  supply(mend: Mend, id: string, { name, arguments: input }: JsonObject): Announced | undefined {
    const check = this.#check
    const later = check.ahead((next) => announces(next, id), isType('assistant/message', 'turn/start'))
    const { attempt } = check.state
    // On its way in, a rule may give the call another id.
    const supplied = (): Announced | undefined => this.pending.find((call) => knownAs(call, id))
    const assembled = later ? undefined : attempt && assembleAttempt(attempt, false)
    if (later) mend.pull(later)
    else if (attempt && assembled?.content.some((block) => (block as JsonObject).id === id)) {
      restoreMessage(check, mend, attempt, assembled)
    }
    if (supplied()) return supplied()
    const block = {
      type: 'tool-call',
      id,
      name: isText(name) ? name : UNKNOWN_TOOL,
      arguments: typeof input === 'string' ? input : '{}',
    }
    mend.insert(assistantRow(check, id, [block]))
    return supplied()
  }

  #identify(event: Event, at: number, block: JsonObject, taken: Set<string>, position: number): void {
    const check = this.#check
    const streamed = streamedBy(check, event)
    const path = ['data', 'message', 'content', at, 'id']
    const duplicate = isText(block.id) && taken.has(block.id) ? block.id : undefined
    const mend = check.report(
      duplicate
        ? refused(
            'tool-call-id-duplicate',
            'medium',
            `assistant/message repeats advertised tool call ${duplicate}`,
            path,
          )
        : refused('tool-call-id-empty', 'medium', 'tool call id requires a nonempty string', path),
    )
    let passed = 0
    const started = check.ahead((next) => next.type === 'tool/call' && passed++ === position, isType('step/end'))?.data
    if (!isText(block.name)) {
      const name = [firstStreamed(streamed, at, 'name'), started?.name].find(isText) ?? UNKNOWN_TOOL
      rewriteCall(mend, streamed, at, 'name', name)
    }
    if (isText(block.id) && !duplicate) return
    const base =
      duplicate ??
      [started?.callId, firstStreamed(streamed, at, 'id')].find(isText) ??
      `${INVENTED_ID}call-${event.ref.origin}`
    const others = new Set(blocksOf(event).map(({ id }) => id))
    let id = base
    // Providers allow only letters, digits, `_` and `-` in a call id.
    for (let copy = 2; taken.has(id) || others.has(id); copy++) id = `${base}_${copy}`
    rewriteCall(mend, streamed, at, 'id', id)
  }
}
