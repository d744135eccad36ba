import { asObject, type JsonObject } from '#shared/json.ts'
import { SortedMap } from './sorted-map.ts'

/** The messages that the model sees, as row positions, since a damaged log can use one seq twice. */
export class Surface {
  readonly #rows: number[] = []
  readonly #seqs: unknown[] = []
  #prompt: number | undefined
  /** Each replaced row, with the row that took its place. */
  readonly shadowedBy = new SortedMap()
  /** Each replacement, with the first and last row that it replaces. */
  readonly shadows = new Map<number, [first: number, last: number]>()

  /** A replacement whose span cannot be found is appended, so that nothing drops out of sight. */
  add(event: JsonObject, row: number): void {
    this.shadowedBy.set(row, NaN)
    const op = asObject(event.surfaceOp)
    const end = op.op === 'replace' ? this.#seqs.lastIndexOf(op.endSeq ?? op.end) : -1
    const start = end < 0 ? -1 : this.#seqs.lastIndexOf(op.startSeq ?? op.start, end)
    if (start < 0) {
      this.#rows.push(row)
      this.#seqs.push(event.seq)
      return
    }
    this.#seqs.splice(start, end - start + 1, event.seq)
    this.#shadow(this.#rows.splice(start, end - start + 1, row), row)
  }

  /** Before v3 the system prompt is no message but part of the request header. */
  setPrompt(row: number): void {
    this.shadowedBy.set(row, NaN)
    if (this.#prompt !== undefined) this.#shadow([this.#prompt], row)
    this.#prompt = row
  }

  order(): number[] {
    return this.#prompt === undefined ? [...this.#rows] : [this.#prompt, ...this.#rows]
  }

  #shadow(rows: number[], by: number): void {
    for (const row of rows) this.shadowedBy.set(row, by)
    rows.sort((a, b) => a - b)
    this.shadows.set(by, [rows[0]!, rows.at(-1)!])
  }
}
