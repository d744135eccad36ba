/** A growing list of numbers, for indexes with millions of entries. Each takes four bytes until one needs eight. */
export class Column {
  length = 0
  #values: Int32Array | Float64Array = new Int32Array(8)

  /** NaN outside the list. */
  get(index: number): number {
    return index >= 0 && index < this.length ? this.#values[index]! : NaN
  }

  set(index: number, value: number): void {
    if ((value | 0) !== value && this.#values instanceof Int32Array) this.#values = new Float64Array(this.#values)
    this.#values[index] = value
  }

  push(value: number): void {
    if (this.length === this.#values.length) {
      const grown = new (this.#values instanceof Int32Array ? Int32Array : Float64Array)(this.length * 2)
      grown.set(this.#values)
      this.#values = grown
    }
    this.set(this.length++, value)
  }

  /** In a list that never decreases, the first index whose value is above `value`; `length` if there is none. */
  firstAbove(value: number): number {
    let low = 0
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1
      if (this.#values[middle]! > value) high = middle
      else low = middle + 1
    }
    return low
  }
}
