const FRESH_MS = 5000

/** Work that is begun before it is asked for. Its result serves once, and only while it is fresh. */
export class HeadStart<Input, Output> {
  readonly #work: (input: Input) => Promise<Output>
  #begun: { input: Input; output: Promise<Output>; at: number } | undefined

  constructor(work: (input: Input) => Promise<Output>) {
    this.#work = work
  }

  /** A failure is left to whoever takes the result. */
  begin(input: Input): Promise<Output | undefined> {
    this.#begun = { input, output: this.#work(input), at: performance.now() }
    return this.#begun.output.catch(() => undefined)
  }

  take(input: Input): Promise<Output> {
    const begun = this.#begun
    this.#begun = undefined
    return begun && begun.input === input && performance.now() - begun.at < FRESH_MS ? begun.output : this.#work(input)
  }
}
