/** Lets one change to a store run at a time, and cancels or awaits all that were asked for. */
export class Writes {
  #last: Promise<unknown> = Promise.resolve()
  #controller = new AbortController()
  #waiting = 0

  get busy(): boolean {
    return this.#waiting > 0
  }

  run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { signal } = this.#controller
    this.#waiting++
    const result = this.#last.then(() => work(signal)).finally(() => this.#waiting--)
    this.#last = result.catch(() => undefined)
    return result
  }

  /** Resolves when the work has come to a stop. */
  async cancel(): Promise<void> {
    this.#controller.abort()
    this.#controller = new AbortController()
    await this.#last
  }
}
