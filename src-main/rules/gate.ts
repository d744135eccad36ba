import { asObject } from '#shared/json.ts'
import type { FormatVersion, Row } from '../log/log.ts'
import type { Refusal } from './rule.ts'

/** What DSH's loader made of one stored row. `junk` is not JSON; `misnumbered` decodes but has the wrong seq. */
export interface RowOutcome {
  refusals: ReadonlySet<Refusal>
  decoding: 'fine' | 'misnumbered' | 'junk'
}

/**
 * Follows DSH's loader to its verdict. Its one subtlety is the first row that the decoder rejects: DSH drops the
 * rest of the log and opens what came before, unless a `turn/end` shows that the rest was committed.
 */
export class Gate {
  refused = false
  /** DSH reads no further events. */
  cut = false
  #skipsHardChecks = false
  readonly #version: FormatVersion
  readonly #compressed: boolean

  constructor(version: FormatVersion, compressed: boolean) {
    this.#version = version
    this.#compressed = compressed
  }

  /** `endsBadly`: whether DSH would refuse the log if it ended just before this row. */
  pass(row: Row, type: unknown, { refusals, decoding }: RowOutcome, endsBadly: boolean): void {
    const rejected = decoding !== 'fine' || refusals.has('deferred')
    const cutsHere = !this.cut && (rejected || row.tail === 'hidden')
    if (cutsHere) this.refused ||= endsBadly
    this.cut ||= cutsHere
    if (row.tail === 'hidden') return

    if (refusals.has('always') && !this.#skipsHardChecks) this.refused = true
    if (refusals.has('when-read') && !this.cut) this.refused = true
    if (decoding === 'junk' && this.#version < 4) this.#skipsHardChecks = true
    if (rejected && this.#version === 4 && this.#compressed && row.tail !== 'torn') this.refused = true
    if (this.cut && type === 'turn/end' && (this.#version >= 3 || !refusals.has('deferred'))) this.refused = true
  }

  /** The refusals that only the end of the log brings out. */
  end(refusals: ReadonlySet<Refusal>): void {
    if (!this.cut && refusals.size > 0) this.refused = true
  }
}

export const typeOfRow = (row: Row): unknown => asObject(row.value).type
