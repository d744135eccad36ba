const FORMAT_VERSION = 1

/** What one listing read out of files, for the next. It is plain JSON. */
export interface Remembered {
  version: number
  facts: Record<string, { identity: string; value: unknown }>
}

/** Answers from the last listing while a file is unchanged, and forgets what is no longer asked. */
export class Memory {
  readonly next: Remembered = { version: FORMAT_VERSION, facts: {} }
  private readonly last: Remembered['facts']

  constructor(last?: Remembered) {
    this.last = last?.version === FORMAT_VERSION ? last.facts : {}
  }

  /** Whether `next` differs from what the last listing left. */
  get changed(): boolean {
    const keys = Object.keys(this.next.facts)
    return keys.length !== Object.keys(this.last).length || keys.some((key) => this.next.facts[key] !== this.last[key])
  }

  /** A reading that throws is not remembered. */
  async recall<Value>(key: string, identity: string, read: () => Promise<Value> | Value): Promise<Value> {
    const known = this.next.facts[key] ?? this.last[key]
    const fact = known?.identity === identity ? known : { identity, value: await read() }
    this.next.facts[key] = fact
    return fact.value as Value
  }
}
