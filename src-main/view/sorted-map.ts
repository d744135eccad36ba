import { Column } from '../log/column.ts'

/** Numbers by keys that arrive in rising order. A `Map` of millions would take several times the memory. */
export class SortedMap {
  readonly #keys = new Column()
  readonly #values = new Column()

  /** Adds a key above all others, or changes one that is there. NaN stands for no value yet. */
  set(key: number, value: number): void {
    if (key <= this.#keys.get(this.#keys.length - 1)) return this.#values.set(this.#keys.firstAbove(key) - 1, value)
    this.#keys.push(key)
    this.#values.push(value)
  }

  get(key: number): number | undefined {
    const at = this.#keys.firstAbove(key) - 1
    const value = this.#values.get(at)
    return this.#keys.get(at) === key && !Number.isNaN(value) ? value : undefined
  }

  /** For a value that holds from its key onwards: adds it only when it differs from the last. */
  note(key: number, value: number): void {
    if (value !== (this.#values.get(this.#values.length - 1) || 0)) this.set(key, value)
  }

  /** The value at the last key up to this one, or 0. */
  inForceAt(key: number): number {
    return this.#values.get(this.#keys.firstAbove(key) - 1) || 0
  }
}
