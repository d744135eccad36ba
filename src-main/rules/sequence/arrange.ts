import { enforceLimit } from '../../log/limits.ts'
import type { Entries } from './entries.ts'

/** One writer's run of rows. Branch 0 is the log up to its first fork, and the first writer's rows after it. */
export interface Branch {
  start: number
  /** The seq that its writer would use next. */
  tip: number
  entries: number[]
  /** The earlier row that has the seq it starts with. */
  rival?: number
}

export type Surplus = 'repeat' | 'chunk-repeat' | 'marker' | 'closer'

const PAGE = 64
/** Closers number one for each open call, and three more. */
const MAX_CLOSERS = 1024

/** Decides for each row whether it is a copy, a closer that a live writer overtook, or a part of which branch. */
export class Arrangement {
  readonly branches: Branch[] = [{ start: 0, tip: 0, entries: [] }]
  /** Rows to remove, each with the row at which DSH notices. */
  readonly surplus = new Map<number, { why: Surplus; noticedAt: number }>()
  /** Packed rows to shorten, and by how many events. */
  readonly trimmed = new Map<number, number>()
  readonly #entries: Entries
  readonly #repeatedHashes: Set<number>
  readonly #firstWithHash = new Map<number, number>()
  readonly #pages = new Map<number, number[]>()
  readonly #branchByTip = new Map<number, Branch>()
  #branch = this.branches[0]!
  #surprises = 0

  constructor(entries: Entries, repeatedHashes: Set<number>) {
    this.#entries = entries
    this.#repeatedHashes = repeatedHashes
    for (let entry = 0; entry < entries.count; entry++) {
      if (this.surplus.has(entry)) continue
      if (entries.seq.get(entry) === this.#branch.tip) this.#accept(entry, this.#branch)
      else this.#placeSurprise(entry)
    }
    for (const branch of this.branches) branch.entries.sort((a, b) => entries.seq.get(a) - entries.seq.get(b) || a - b)
  }

  #placeSurprise(entry: number): void {
    const entries = this.#entries
    const seq = entries.seq.get(entry)
    if (seq !== entries.end(entry - 1)) enforceLimit('damaged-places', ++this.#surprises)
    if (this.#dropRepeat(entry)) return
    const resumed = this.#branchByTip.get(seq)
    const rival = resumed || seq > this.#branch.tip ? undefined : this.#holderOf(entry)
    if (resumed) this.#switchTo(resumed)
    else if (rival !== undefined && !this.#trimChunks(entry) && !this.#dropOvertakenClosers(entry)) {
      if (this.#dropLateClosers(entry)) return
      this.#switchTo({ start: seq, tip: seq, entries: [], rival })
      this.branches.push(this.#branch)
    }
    const early = entries.seq.get(entry) < this.#branch.start
    this.#accept(entry, early ? this.branches.findLast(({ start }) => start <= seq)! : this.#branch)
  }

  #switchTo(branch: Branch): void {
    if (this.#branchByTip.get(branch.tip) === branch) this.#branchByTip.delete(branch.tip)
    this.#branchByTip.set(this.#branch.tip, this.#branch)
    this.#branch = branch
  }

  #accept(entry: number, branch: Branch): void {
    const entries = this.#entries
    const end = entries.end(entry)
    branch.entries.push(entry)
    branch.tip = Math.max(branch.tip, end)
    const hash = entries.hash.get(entry)
    if (this.#repeatedHashes.has(hash)) this.#firstWithHash.set(hash, entry)
    for (let page = Math.floor(entries.seq.get(entry) / PAGE); page * PAGE < end; page++) {
      this.#pages.getOrInsert(page, []).push(entry)
    }
  }

  /** The latest kept row that has one of this row's seqs. */
  #holderOf(entry: number): number | undefined {
    const entries = this.#entries
    const [seq, end] = [entries.seq.get(entry), entries.end(entry)]
    const overlaps = (other: number): boolean =>
      entries.seq.get(other) < end && entries.end(other) > seq && !this.surplus.has(other)
    for (let page = Math.floor(seq / PAGE); page * PAGE < end; page++) {
      const holder = this.#pages.get(page)?.findLast(overlaps)
      if (holder !== undefined) return holder
    }
    return undefined
  }

  #dropRepeat(entry: number): boolean {
    const entries = this.#entries
    const original = this.#firstWithHash.get(entries.hash.get(entry))
    const copied = original !== undefined && !this.surplus.has(original) && entries.end(original) === entries.end(entry)
    const repacked = entries.repeats.get(entry) === entries.width.get(entry)
    if (copied || repacked) this.surplus.set(entry, { why: copied ? 'repeat' : 'chunk-repeat', noticedAt: entry })
    return copied || repacked
  }

  #trimChunks(entry: number): boolean {
    const { seq, width, repeats } = this.#entries
    const overlap = this.#branch.tip - seq.get(entry)
    if (repeats.get(entry) !== overlap) return false
    this.trimmed.set(entry, overlap)
    seq.set(entry, this.#branch.tip)
    width.set(entry, width.get(entry) - overlap)
    return true
  }

  /** A second process closed the turn, and then the live writer went on from before those rows. */
  #dropOvertakenClosers(entry: number): boolean {
    const seq = this.#entries.seq.get(entry)
    const kept = this.#branch.entries
    let first = kept.length
    while (
      kept.length - first < MAX_CLOSERS &&
      this.#isClosing(kept[first - 1]) &&
      this.#entries.seq.get(kept[first - 1]!) >= seq
    )
      first--
    if (this.#entries.seq.get(kept[first] ?? -1) !== seq || !this.#dropClosers(kept.slice(first), entry)) return false
    kept.length = first
    this.#branch.tip = seq
    return true
  }

  /** The same, when the closers reached the file after the live writer's rows. */
  #dropLateClosers(entry: number): boolean {
    const entries = this.#entries
    const closers: number[] = []
    let next = entry
    for (; closers.length < MAX_CLOSERS && this.#isClosing(next); next++) {
      if (next > entry && entries.seq.get(next) !== entries.end(next - 1)) break
      closers.push(next)
    }
    const { tip } = this.#branch
    // Those from the tip on clash with nothing yet, and are judged by what comes after them.
    const clashing = closers.filter((closer) => entries.seq.get(closer) < tip)
    const rejoins = clashing.length < closers.length || next === entries.count || entries.seq.get(next) === tip
    return rejoins && this.#dropClosers(closers, entry, clashing)
  }

  #isClosing(entry: number | undefined): boolean {
    const kind = this.#entries.kind(entry ?? -1)
    return kind === 'closer' || kind === 'marker' || kind === 'step-end'
  }

  #dropClosers(closers: number[], noticedAt: number, dropped = closers): boolean {
    const kinds = closers.map((entry) => this.#entries.kind(entry))
    const why = kinds.includes('closer') ? 'closer' : 'marker'
    if (closers.length === 0 || (why === 'marker' && kinds.includes('step-end'))) return false
    for (const entry of dropped) this.surplus.set(entry, { why, noticedAt })
    return true
  }
}
