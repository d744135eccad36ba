import type { RowEdit } from '#shared/views.ts'
import { Column } from '../log/column.ts'
import { INVENTED, type Row } from '../log/log.ts'

/** Where each row of a repair's result comes from, and what was done to it. */
export class Provenance {
  readonly edits = new Map<number, { edit: RowEdit; findings: string[] }>()
  readonly edited = new Column()
  readonly renumbered = new Column()
  readonly #origins = new Column()
  readonly #rowOfOrigin: Int32Array

  constructor(storedRows: number) {
    this.#rowOfOrigin = new Int32Array(storedRows).fill(-1)
  }

  get count(): number {
    return this.#origins.length
  }

  add({ origin, edit, editedFor = [], raw }: Row): void {
    const row = this.#origins.length
    this.#origins.push(origin)
    if (origin !== INVENTED) this.#rowOfOrigin[origin] = row
    if (edit) {
      this.edits.set(row, { edit, findings: editedFor })
      this.edited.push(row)
    } else if (!raw) {
      this.renumbered.push(row)
    }
  }

  originOf(row: number): number | undefined {
    const origin = this.#origins.get(row)
    return origin >= 0 ? origin : undefined
  }

  rowOf(origin: number): number | undefined {
    const row = this.#rowOfOrigin[origin]
    return row === -1 ? undefined : row
  }

  /** For a removed row, the next one that stays; failing that, the last. */
  nearestRow(origin: number): number {
    for (let next = origin; next < this.#rowOfOrigin.length; next++) {
      if (this.#rowOfOrigin[next]! >= 0) return this.#rowOfOrigin[next]!
    }
    return this.#origins.length - 1
  }
}
