/** A growing list of numbers in a typed array, for indexes with millions of entries. */
export class Column {
  length = 0
  #values = new Float64Array(8)

  /** NaN outside the list. */
  get(index: number): number {
    return index >= 0 && index < this.length ? this.#values[index]! : NaN
  }

  set(index: number, value: number): void {
    this.#values[index] = value
  }

  push(value: number): void {
    if (this.length === this.#values.length) {
      const grown = new Float64Array(this.length * 2)
      grown.set(this.#values)
      this.#values = grown
    }
    this.#values[this.length++] = value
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
