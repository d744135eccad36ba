const GENERATION = 10_000

/** Remembers at least the last ten thousand keys. A result is never further than that from its call. */
export class Recent<Value> {
  #older = new Map<string, Value>()
  #newer = new Map<string, Value>()

  set(key: string, value: Value): void {
    if (this.#newer.size === GENERATION) [this.#older, this.#newer] = [this.#newer, new Map<string, Value>()]
    this.#newer.set(key, value)
  }

  get(key: string): Value | undefined {
    return this.#newer.get(key) ?? this.#older.get(key)
  }
}
