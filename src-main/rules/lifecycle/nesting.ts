import { asArray, asObject, isCount, type Json } from '#shared/json.ts'
import { dispatchTypes, isChunk, isSurfaceType } from '../../log/events.ts'
import { refused, repeated } from '../refusals.ts'
import { ANY_EVENT, CHUNK_TYPES, placeOf, type Check, type Event, type Rule, type RuleFactory } from '../rule.ts'
import { reachesItsStep } from './attempts.ts'
import { Numbering, Scopes } from './scopes.ts'

const NOT_NEXT_TURN = 'turn/start does not open the expected turn'
const NOT_OPEN_TURN = 'turn/end does not match the open turn with no open step'
const NOT_NEXT_STEP = 'step/start does not match the open turn and next step'
const NOT_RETRY_STEP = 'llm/retry does not match the current turn and step'
const EARLY_SURFACE = 'format v2 surface before first step cannot acquire a system head without changing chronology'
const EARLY_PROMPT = 'format v2 changed request prompt outside an open step cannot retain source chronology'

/** Turns count up one at a time, steps count up inside them, and every event lies where its type requires. */
export const nesting: RuleFactory = (check) => new Nesting(check)

class Nesting implements Rule {
  readonly types = [ANY_EVENT, ...CHUNK_TYPES]
  readonly #check: Check
  readonly #scopes: Scopes
  /** The stored number of the start under inspection. */
  #opening: Json | undefined
  #previous: Event | undefined
  #anyStep = false
  #prompt = ''

  constructor(check: Check) {
    this.#check = check
    this.#scopes = new Scopes(check)
  }

  inspect(event: Event): void {
    if (event.afterGap) this.#closeWhatTheGapClosed(event)
    if (event.type === 'turn/start') this.#turnStart(event)
    else if (event.type === 'turn/end') this.#turnEnd(event)
    else if (event.type === 'step/start') this.#stepStart(event)
    else if (this.#belongsInStep(event)) this.#inStep(event)
    else this.#inTurn(event)
  }

  fold(event: Event): void {
    const { state } = this.#check
    const scopes = this.#scopes
    this.#previous = event
    switch (event.type) {
      case 'turn/start':
        state.turn = state.turn ? ++state.nextTurn : state.nextTurn
        state.nextStep = 1
        Object.assign(scopes.turn, { stored: this.#opening, openedBy: undefined })
        scopes.step = new Numbering()
        break
      case 'turn/end':
        state.turn = 0
        state.nextTurn++
        scopes.lastEnd = event
        break
      case 'step/start':
        state.step = state.nextStep
        Object.assign(scopes.step, { stored: this.#opening, openedBy: undefined })
        this.#anyStep = true
        break
      case 'step/end':
        state.step = 0
        state.nextStep++
        break
      case 'request/header':
        state.route = asObject(asObject(event.data.header).config)
        this.#prompt = promptOf(event)
    }
  }

  finish(): void {
    const { reopenedBy } = this.#scopes
    if (reopenedBy) this.#scopes.closeTurn(this.#check.extend(reopenedBy), false)
  }

  #belongsInStep(event: Event): boolean {
    const { version } = this.#check
    const { type } = event
    if (type === 'tool/result') return event.value.surfaceOp === 'append'
    if (type === 'step/end' || type === 'tool/call') return true
    if (version < 2 ? isChunk(type) : type === 'assistant/attempt') return true
    return type !== 'user/message' && isSurfaceType(type, version)
  }

  #closeWhatTheGapClosed(event: Event): void {
    const check = this.#check
    const { turn, step } = this.#scopes
    const isPlaced = (row: Event): boolean =>
      isCount(row.data.turn) && (/^(turn|step)\//.test(row.type) || this.#belongsInStep(row))
    const next = isPlaced(event) ? event : check.ahead(isPlaced)
    if (!next || !check.state.turn) return
    if (next.type === 'turn/start' || next.data.turn !== turn.stored) {
      this.#scopes.closeTurn(check.report(refused('turn-unclosed', 'medium', NOT_NEXT_TURN)), false)
    } else if (check.state.step && (next.type === 'step/start' || next.data.step !== step.stored)) {
      this.#scopes.closeStep(check.report(refused('row-outside-step', 'medium', NOT_NEXT_STEP)), false)
    }
  }

  #turnStart(event: Event): void {
    const check = this.#check
    const { state } = check
    const scopes = this.#scopes
    const cause = scopes.reopenedBy ?? scopes.turn.openedBy
    if (state.turn && cause) scopes.closeTurn(check.extend(cause), false)
    else if (state.turn && !this.#migrationClosesTurn(event)) {
      const again = event.data.turn === scopes.turn.stored && (state.step > 0 || state.nextStep === 1)
      if (again) return void check.report(repeated(NOT_NEXT_TURN)).remove()
      const dshSays =
        check.version < 2
          ? `turn/start ${JSON.stringify(event.data.turn)} does not close the prior turn`
          : NOT_NEXT_TURN
      scopes.closeTurn(check.report(refused('turn-unclosed', 'medium', dshSays)), true)
    }
    this.#opening = scopes.number('turn', event, state.turn ? state.turn + 1 : state.nextTurn, NOT_NEXT_TURN)
  }

  /** The one unclosed turn that DSH's migrations close by themselves: the user spoke again after an interruption. */
  #migrationClosesTurn({ data }: Event): boolean {
    const { version, state } = this.#check
    const { stored, shiftedBy } = this.#scopes.turn
    const splice = this.#previous?.type === 'agent/inbox/spliced' ? this.#previous.data : {}
    const follows = data.turn === state.turn + 1 || (shiftedBy && isCount(stored) && data.turn === stored + 1)
    return Boolean(
      version < 4 && !state.step && follows && splice.target === 'next-turn' && asArray(splice.inserted).length,
    )
  }

  #turnEnd(event: Event): void {
    const check = this.#check
    const { state } = check
    const scopes = this.#scopes
    if (!state.turn) return void check.report(refused('row-outside-step', 'medium', NOT_OPEN_TURN)).remove()
    this.#closeOpenStep(NOT_OPEN_TURN)
    if (!state.turn) return this.#turnEnd(event)
    scopes.align('turn', event, state.turn, NOT_OPEN_TURN)
    scopes.reopenedBy?.remove(scopes.lastEnd!.ref)
    scopes.reopenedBy = undefined
  }

  #stepStart(event: Event): void {
    const check = this.#check
    const { state } = check
    const scopes = this.#scopes
    const { turn, step } = event.data
    if (state.step && !scopes.step.openedBy && step === scopes.step.stored && turn === scopes.turn.stored) {
      return void check.report(repeated(NOT_NEXT_STEP)).remove()
    }
    this.#closeOpenStep(NOT_NEXT_STEP)
    if (!state.turn) scopes.openTurn(check.report(refused('row-outside-step', 'medium', NOT_NEXT_STEP)), turn)
    scopes.align('turn', event, state.turn, NOT_NEXT_STEP)
    this.#opening = scopes.number('step', event, state.nextStep, NOT_NEXT_STEP)
  }

  #closeOpenStep(dshSays: string): void {
    const check = this.#check
    const { openedBy } = this.#scopes.step
    if (!check.state.step) return
    const mend = openedBy ? check.extend(openedBy) : check.report(refused('row-outside-step', 'medium', dshSays))
    this.#scopes.closeStep(mend, !openedBy)
  }

  #inStep(event: Event): void {
    const check = this.#check
    const { state } = check
    const place = placeOf(event)
    if (state.step && place.step === state.step && place.turn === state.turn) return
    const { type, data } = event
    const chunk = isChunk(type)
    if (chunk && reachesItsStep(check, event)) return
    const dshSays = `${chunk ? 'assistant/attempt' : type} does not match an open turn and step`
    const { turn, step } = this.#scopes
    // Where the log marks no steps, only the numbers on its rows tell that the next one has begun.
    const movesOn =
      isCount(data.step) && step.stored !== undefined && (data.step !== step.stored || data.turn !== turn.stored)
    if (state.step && step.openedBy && movesOn && state.calls.size === 0 && type !== 'step/end') {
      const mend = check.extend(step.openedBy)
      if (data.turn === turn.stored) this.#scopes.closeStep(mend, false)
      else this.#scopes.closeTurn(mend, false)
      this.#scopes.openStep(mend, data.turn, data.step)
    } else if (!state.step) {
      const mend = check.report(refused('row-outside-step', 'medium', dshSays))
      if (type === 'step/end') return void mend.remove()
      this.#scopes.openStep(mend, data.turn, data.step)
    }
    this.#scopes.align('turn', event, state.turn, dshSays)
    this.#scopes.align('step', event, state.step, dshSays)
  }

  #inTurn(event: Event): void {
    const check = this.#check
    const { state, version } = check
    const scopes = this.#scopes
    const { type } = event
    if (version < 3 && !state.step) {
      const changesPrompt = type === 'request/header' && promptOf(event) !== this.#prompt
      if (changesPrompt || (!this.#anyStep && isSurfaceType(type, version))) {
        const fault = refused('system-head-missing', 'medium', changesPrompt ? EARLY_PROMPT : EARLY_SURFACE)
        scopes.openStep(check.report(fault), undefined, undefined)
      }
    }
    if (!state.turn) this.#requireTurn(event)
    if (type === 'llm/retry') {
      scopes.align('turn', event, state.turn, NOT_RETRY_STEP)
      scopes.align('step', event, state.step || state.nextStep - 1, NOT_RETRY_STEP)
    } else if (state.turn && type !== 'tool/result' && type !== 'llm/retry-started') {
      scopes.align('turn', event, state.turn)
    }
  }

  #requireTurn({ type, data }: Event): void {
    const check = this.#check
    const outside = `${type} is outside an open turn`
    if (type === 'tool/result' || dispatchTypes(check.version).includes(type)) {
      const code = type === 'tool/result' ? 'prune-outside-turn' : 'ptc-outside-turn'
      this.#scopes.openTurn(check.report(refused(code, 'medium', outside)), undefined, true)
    } else if (type === 'request/header' || type === 'request/context' || type === 'llm/retry') {
      const mend = check.report(refused('row-outside-step', 'medium', type === 'llm/retry' ? NOT_RETRY_STEP : outside))
      this.#scopes.openTurn(mend, type === 'llm/retry' ? data.turn : undefined)
    }
  }
}

function promptOf({ data }: Event): string {
  const { system } = asObject(data.header)
  return typeof system === 'string' ? system : ''
}
