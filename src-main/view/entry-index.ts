import type { JsonObject } from '#shared/json.ts'
import type { TranscriptItem, TranscriptScope } from '#shared/transcript.ts'
import { Column } from '../log/column.ts'
import { isMessageType, messageIn } from './message.ts'
import type { RowIndex } from './row-index.ts'
import type { TextStore } from './text-store.ts'
import { TranscriptFold } from './transcript.ts'

/** Random access to a transcript. A message is read from its row again; any other item is kept in `notes`. */
export class EntryIndex {
  readonly fold = new TranscriptFold((item) => this.#add(item))
  readonly notes: TextStore
  readonly turns = new Column()
  /** The furthest row that the entries so far stand for. */
  readonly reach = new Column()
  /** The rows at which the numbering goes back. */
  readonly rewinds = new Column()
  readonly #index: RowIndex
  readonly #rows = new Column()
  readonly #noteEnds = new Column()
  readonly #authors: (string | undefined)[] = []
  readonly #idOfNode = new Map<number, number>()
  #modelOrder: number[] | undefined

  constructor(index: RowIndex, notes: TextStore) {
    this.#index = index
    this.notes = notes
  }

  count(scope: TranscriptScope): number {
    return scope === 'all' ? this.#rows.length : this.#seenByModel().length
  }

  idAt(scope: TranscriptScope, position: number): number {
    return scope === 'all' ? position : this.#seenByModel()[position]!
  }

  /** In the model's view a replaced row is stood for by its replacement. */
  positionOf(scope: TranscriptScope, row: number): number {
    const last = Math.max(this.count(scope) - 1, 0)
    const id = Math.min(this.reach.firstAbove(row - 1), this.#rows.length - 1)
    if (scope === 'all') return Math.max(id, 0)
    const { shadowedBy } = this.fold.surface
    for (let next = id; next >= 0 && next < this.#rows.length; next++) {
      let node = this.#rows.get(next)
      if (!this.isNode(next)) continue
      while (shadowedBy.has(node)) node = shadowedBy.get(node)!
      return this.#seenByModel().indexOf(this.#idOfNode.get(node)!)
    }
    return last
  }

  /** Whether the model sees it, or did until it was replaced. */
  isNode(id: number): boolean {
    return this.#idOfNode.get(this.#rows.get(id)) === id
  }

  item(id: number, eventAt: (row: number) => JsonObject): TranscriptItem {
    const [start, end] = [this.#noteEnds.get(id - 1) || 0, this.#noteEnds.get(id)]
    if (end > start) return JSON.parse(this.notes.read(start, end).toString()) as TranscriptItem
    const row = this.#rows.get(id)
    return { ...messageIn(eventAt(row), row, this.turns.get(id)), author: this.#authors[id] }
  }

  #seenByModel(): number[] {
    return (this.#modelOrder ??= this.fold.surface.order().map((row) => this.#idOfNode.get(row)!))
  }

  #add(item: TranscriptItem): void {
    const id = this.#rows.length
    const isNode = item.kind === 'message' && item.state !== 'unfinished'
    if (isNode) this.#idOfNode.set(item.row, id)
    if (!isNode || !isMessageType(this.#index.typeOf(item.row))) this.notes.append(Buffer.from(JSON.stringify(item)))
    if (item.kind === 'damage' && item.damage === 'rewind') this.rewinds.push(item.row)
    this.#rows.push(item.row)
    this.reach.push(Math.max(item.row, this.reach.get(id - 1) || 0))
    this.turns.push(item.turn)
    this.#noteEnds.push(this.notes.size)
    this.#authors.push(isNode ? item.author : undefined)
  }
}
