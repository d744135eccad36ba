import type { JsonObject } from '#shared/json.ts'
import type { TranscriptItem, TranscriptScope } from '#shared/transcript.ts'
import { Column } from '../log/column.ts'
import { isMessageType, messageIn } from './message.ts'
import type { RowIndex } from './row-index.ts'
import { SortedMap } from './sorted-map.ts'
import type { TextStore } from './text-store.ts'
import { TranscriptFold } from './transcript.ts'

/** Random access to a transcript. A message is read from its row again; any other item is kept in `notes`. */
export class EntryIndex {
  readonly fold = new TranscriptFold((item) => this.#add(item))
  readonly notes: TextStore
  readonly turns = new SortedMap()
  /** The furthest row that the entries so far stand for. For a message that is its own. */
  readonly reach = new Column()
  /** The rows at which the numbering goes back. */
  readonly rewinds = new Column()
  readonly #index: RowIndex
  readonly #noteEnds = new SortedMap()
  /** Null for an entry that the model never saw. */
  readonly #authors: (string | undefined | null)[] = []
  readonly #knownAuthors = new Map<string | undefined, string | undefined>()
  #modelOrder: number[] | undefined

  constructor(index: RowIndex, notes: TextStore) {
    this.#index = index
    this.notes = notes
  }

  count(scope: TranscriptScope): number {
    return scope === 'all' ? this.reach.length : this.#seenByModel().length
  }

  idAt(scope: TranscriptScope, position: number): number {
    return scope === 'all' ? position : this.#nodeFrom(this.#seenByModel()[position]!)
  }

  /** In the model's view a replaced row is stood for by its replacement. */
  positionOf(scope: TranscriptScope, row: number): number {
    const last = Math.max(this.count(scope) - 1, 0)
    if (scope === 'all') return Math.min(this.reach.firstAbove(row - 1), last)
    let node = this.reach.get(this.#nodeFrom(row))
    if (Number.isNaN(node)) return last
    const { shadowedBy } = this.fold.surface
    while (shadowedBy.get(node) !== undefined) node = shadowedBy.get(node)!
    return this.#seenByModel().indexOf(node)
  }

  /** Whether the model sees it, or did until it was replaced. */
  isNode(id: number): boolean {
    return this.#authors[id] !== null
  }

  item(id: number, eventAt: (row: number) => JsonObject): TranscriptItem {
    const [start, end] = [this.#noteEnds.inForceAt(id - 1), this.#noteEnds.inForceAt(id)]
    if (end > start) return JSON.parse(this.notes.read(start, end).toString()) as TranscriptItem
    const row = this.reach.get(id)
    return { ...messageIn(eventAt(row), row, this.turns.inForceAt(id)), author: this.#authors[id] ?? undefined }
  }

  #seenByModel(): number[] {
    return (this.#modelOrder ??= this.fold.surface.order())
  }

  /** The first node at or after a row; past the last entry if there is none. */
  #nodeFrom(row: number): number {
    let id = this.reach.firstAbove(row - 1)
    while (!this.isNode(id)) id++
    return id
  }

  /** Each row parses to a string of its own, and millions of equal ones add up. */
  #shared(author: string | undefined): string | undefined {
    return this.#knownAuthors.getOrInsert(author, author)
  }

  #add(item: TranscriptItem): void {
    const id = this.reach.length
    const isNode = item.kind === 'message' && item.state !== 'unfinished'
    if (!isNode || !isMessageType(this.#index.typeOf(item.row))) this.notes.append(Buffer.from(JSON.stringify(item)))
    if (item.kind === 'damage' && item.damage === 'rewind') this.rewinds.push(item.row)
    this.reach.push(Math.max(item.row, this.reach.get(id - 1) || 0))
    this.turns.note(id, item.turn)
    this.#noteEnds.note(id, this.notes.size)
    this.#authors.push(isNode ? this.#shared(item.author) : null)
  }
}
