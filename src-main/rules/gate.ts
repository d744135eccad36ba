import type { FormatVersion, Row } from '../log/log.ts'
import type { Event, Refusal } from './rule.ts'

/** What DSH's loader made of one stored row. `junk` is not JSON; `misnumbered` decodes but has the wrong seq. */
export interface RowOutcome {
  refusals: ReadonlySet<Refusal>
  decoding: 'fine' | 'misnumbered' | 'junk'
  /** Set when it is a `turn/end` as stored. */
  ending: 'plain' | 'with-surface-key' | 'undecodable' | undefined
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
  pass(row: Row, { refusals, decoding, ending }: RowOutcome, endsBadly: boolean): void {
    if (refusals.size === 0 && decoding === 'fine' && !row.tail && !this.cut) return
    const rejected = decoding !== 'fine' || refusals.has('deferred')
    const cutsHere = !this.cut && (rejected || row.tail === 'hidden')
    if (cutsHere) this.refused ||= endsBadly
    this.cut ||= cutsHere
    if (row.tail === 'hidden') return

    if (refusals.has('always') && !this.#skipsHardChecks) this.refused = true
    if (refusals.has('when-read') && !this.cut) this.refused = true
    if (decoding === 'junk' && this.#version < 4) this.#skipsHardChecks = true
    if (rejected && this.#version === 4 && this.#compressed && row.tail !== 'torn') this.refused = true
    // Before v4 only a `turn/end` that decodes counts; v3 rejects a surface key after decoding.
    const decodes =
      (ending !== 'undecodable' && !refusals.has('deferred')) || (this.#version === 3 && ending === 'with-surface-key')
    if (this.cut && ending && (decodes || this.#version === 4)) this.refused = true
  }

  /** The refusals that only the end of the log brings out. */
  end(refusals: ReadonlySet<Refusal>): void {
    if (!this.cut && refusals.size > 0) this.refused = true
  }
}

export function turnEndingOf(event: Event, version: number): RowOutcome['ending'] {
  if (event.type !== 'turn/end') return undefined
  const { value } = event
  if (version >= 2 && value.seq === undefined) return 'undecodable'
  return 'surfaceOp' in value || 'sourceEventSeqs' in value ? 'with-surface-key' : 'plain'
}
