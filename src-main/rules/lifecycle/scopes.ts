import { isCount, type Json } from '#shared/json.ts'
import { refused } from '../refusals.ts'
import type { Check, Event, Mend } from '../rule.ts'

type Level = 'turn' | 'step'

/** How one level's numbers in the log relate to the right ones. */
export class Numbering {
  /** The number that the log gives the open, or last, turn or step. */
  stored: Json | undefined
  /** The repair that opened it where the log does not. */
  openedBy: Mend | undefined
  /** The repair that put the numbers out of step with the log's. */
  shiftedBy: Mend | undefined
  /** By how much; unknown until the log next opens one. */
  shift: number | undefined
}

export const isType =
  (...types: string[]) =>
  ({ type }: Event): boolean =>
    types.includes(type)

/** Opens and closes turns and steps where the log fails to: with its own rows if they lie nearby, else with new ones. */
export class Scopes {
  readonly turn = new Numbering()
  step = new Numbering()
  /** The last `turn/end`, and the repair that took it back because the turn went on. */
  lastEnd: Event | undefined
  reopenedBy: Mend | undefined
  readonly #check: Check

  constructor(check: Check) {
    this.#check = check
  }

  /** `claim` is the turn that the row says it is in. With `resume`, a row that names none belongs to the last one. */
  openTurn(mend: Mend, claim: Json | undefined, resume = false): void {
    const { state, gap } = this.#check
    if (state.turn) return
    const start = resume ? undefined : this.#opener('turn', claim, isType('turn/end', 'step/end'))
    if (start) return void mend.pull(start)
    if (this.lastEnd && !gap && (claim === undefined || claim === this.turn.stored)) {
      state.turn = --state.nextTurn
      this.reopenedBy = mend
      return
    }
    mend.insert({ type: 'turn/start', data: { turn: state.nextTurn } })
    Object.assign(this.turn, { stored: claim, openedBy: mend, shiftedBy: mend, shift: undefined })
  }

  openStep(mend: Mend, turnClaim: Json | undefined, claim: Json | undefined): void {
    const { state } = this.#check
    this.openTurn(mend, turnClaim)
    if (state.step) return
    const start = this.#opener('step', claim, isType('step/end', 'turn/end', 'turn/start'))
    if (start) return void mend.pull(start)
    mend.insert({ type: 'step/start', data: { turn: state.turn, step: state.nextStep } })
    Object.assign(this.step, { stored: claim, openedBy: mend, shiftedBy: mend, shift: undefined })
  }

  closeStep(mend: Mend, lookAhead: boolean): void {
    const { state } = this.#check
    if (state.step && lookAhead) this.#pullThroughEnd(mend, 'step')
    if (state.step) mend.insert({ type: 'step/end', data: { turn: state.turn, step: state.step } })
  }

  closeTurn(mend: Mend, lookAhead: boolean): void {
    const { state } = this.#check
    if (state.turn && lookAhead) this.#pullThroughEnd(mend, 'turn')
    this.closeStep(mend, false)
    if (!state.turn) return
    const takenBack = this.reopenedBy && this.lastEnd
    this.reopenedBy = undefined
    if (takenBack) mend.pull(takenBack)
    else mend.insert({ type: 'turn/end', data: { turn: state.turn, reason: { kind: 'interrupted' } } })
  }

  /** Gives a starting turn or step the next number, and returns the one it had. */
  number(level: Level, { data }: Event, next: number, dshSays: string): Json | undefined {
    const numbering = this[level]
    const stored = data[level]
    if (stored === next) {
      numbering.shiftedBy = undefined
      return stored
    }
    const shift = isCount(stored) ? stored - next : NaN
    const { shiftedBy } = numbering
    numbering.shiftedBy =
      shiftedBy && (numbering.shift ?? shift) === shift
        ? this.#check.extend(shiftedBy)
        : this.#check.report(refused('turn-step-misnumbered', 'low', dshSays, ['data', level]))
    numbering.shift = shift
    numbering.shiftedBy.set(['data', level], next)
    return stored
  }

  /** Makes a row inside a turn or step carry its number. Without `dshSays`, DSH does not check this row. */
  align(level: Level, { type, data }: Event, number: number, dshSays?: string): void {
    if (data[level] === number) return
    const numbering = this[level]
    if (numbering.openedBy && dshSays) numbering.stored ??= data[level]
    const path = ['data', level]
    if (numbering.shiftedBy && data[level] === numbering.stored && data[level] !== undefined) {
      this.#check.extend(numbering.shiftedBy).set(path, number)
    } else if (dshSays) {
      const settles = (type === 'assistant/message' || type === 'assistant/attempt') && this.#check.version >= 2
      const code = settles && !isCount(data[level]) ? 'settlement-fields-invalid' : 'turn-step-misnumbered'
      this.#check.report(refused(code, 'low', dshSays, path)).set(path, number)
    }
  }

  #opener(level: Level, claim: Json | undefined, boundary: (event: Event) => boolean): Event | undefined {
    const start = this.#check.ahead(isType(`${level}/start`), boundary)
    return start && (claim === undefined || start.data[level] === claim) ? start : undefined
  }

  /** The current row came too early: everything up to the end of the open turn or step goes before it. */
  #pullThroughEnd(mend: Mend, level: Level): void {
    const boundary = level === 'turn' ? isType('turn/start') : isType('turn/start', 'step/start')
    const end = this.#check.ahead(isType(`${level}/end`), (event) => event.afterGap || boundary(event))
    if (!end || end.data[level] !== this[level].stored || end.data.turn !== this.turn.stored) return
    let next: Event | undefined
    while ((next = this.#check.ahead(() => true)) && next.ref.index <= end.ref.index) mend.pull(next)
  }
}
