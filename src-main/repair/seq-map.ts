import type { Renumbering } from '../log/references.ts'

interface Run {
  from: number
  to: number
  length: number
}

const PAGE = 1024

const holds = ({ from, length }: Run, seq: number): boolean => seq >= from && seq < from + length

/**
 * Stored seq to new seq, as runs, so that millions of events cost a few entries. Where a fork stored one seq twice
 * the later row wins, which is the one that the rows after it mean.
 */
export class SeqMap implements Renumbering {
  readonly #pages = new Map<number, Run[]>()
  #last: Run | undefined
  #newest = 0

  add(from: number, to: number, length: number): void {
    let run = this.#last
    if (run && run.from + run.length === from && run.to + run.length === to) run.length += length
    else run = this.#last = { from, to, length }
    for (let page = Math.floor(from / PAGE); page * PAGE < from + length; page++) {
      const runs = this.#pages.get(page)
      if (!runs) this.#pages.set(page, [run])
      else if (runs.at(-1) !== run) runs.push(run)
    }
    this.#newest = to
  }

  get(seq: number): number | undefined {
    // A v0 message cites each of its chunks, so nearly every look-up is for the last run.
    const run = this.#last && holds(this.#last, seq) ? this.#last : this.#runOf(seq)
    return run && run.to + seq - run.from
  }

  floor(seq: number): number {
    const exact = this.get(seq)
    const before = this.#runsAt(seq).findLast(({ from }) => from <= seq)
    // Too low is safe for an upload watermark: DSH only sends some events again.
    return Math.max(0, Math.min(exact ?? (before ? before.to + before.length - 1 : 0), this.#newest - 1))
  }

  #runOf(seq: number): Run | undefined {
    return this.#runsAt(seq).findLast((run) => holds(run, seq))
  }

  #runsAt(seq: number): Run[] {
    return this.#pages.get(Math.floor(seq / PAGE)) ?? []
  }
}
