const PAGE_BITS = 16
const PAGE = 1 << PAGE_BITS
const IN_PAGE = PAGE - 1

/**
 * A growing list of numbers, for indexes with millions of entries. It grows by pages, so that no more than one is ever
 * copied. A number takes four bytes until one on its page needs eight.
 */
export class Column {
  length = 0
  readonly #pages: (Int32Array | Float64Array)[] = [new Int32Array(8)]

  /** NaN outside the list. */
  get(index: number): number {
    return index >= 0 && index < this.length ? this.#pages[index >> PAGE_BITS]![index & IN_PAGE]! : NaN
  }

  set(index: number, value: number): void {
    let page = this.#pages[index >> PAGE_BITS]!
    if ((value | 0) !== value && page instanceof Int32Array)
      page = this.#pages[index >> PAGE_BITS] = new Float64Array(page)
    page[index & IN_PAGE] = value
  }

  push(value: number): void {
    const page = (this.#pages[this.length >> PAGE_BITS] ??= new Int32Array(PAGE))
    // Only the first page starts short.
    if ((this.length & IN_PAGE) === page.length) {
      const grown = new (page instanceof Int32Array ? Int32Array : Float64Array)(page.length * 2)
      grown.set(page)
      this.#pages[0] = grown
    }
    this.set(this.length++, value)
  }

  /** In a list that never decreases, the first index whose value is above `value`; `length` if there is none. */
  firstAbove(value: number): number {
    let low = 0
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1
      if (this.get(middle) > value) high = middle
      else low = middle + 1
    }
    return low
  }
}
