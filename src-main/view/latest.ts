import { WorkbenchError } from '#shared/failures/index.ts'

/** Holds one costly value, for the key that was asked for last. Work for an earlier key is stopped. */
export class Latest<Value> {
  readonly #dispose: ((value: Value) => void) | undefined
  #held: { key: string; value: Promise<Value>; controller: AbortController } | undefined

  constructor(dispose?: (value: Value) => void) {
    this.#dispose = dispose
  }

  get(key: unknown, make: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const name = JSON.stringify(key)
    if (this.#held?.key === name) return this.#held.value
    this.clear()
    const controller = new AbortController()
    const held = (this.#held = { key: name, value: make(controller.signal), controller })
    // A failure is not kept, so that trying again does try.
    held.value.catch(() => this.#held === held && this.clear())
    return held.value
  }

  clear(): void {
    this.#held?.controller.abort(new WorkbenchError('cancelled'))
    this.#held?.value.then(this.#dispose, () => undefined)
    this.#held = undefined
  }
}
