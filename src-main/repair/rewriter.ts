import { asObject, isCount, isObject, setAt, type JsonObject } from '#shared/json.ts'
import { END, type Edit } from '../log/edits.ts'
import { seqKey, widthOf } from '../log/events.ts'
import { INVENTED, type Header, type Log, type Row } from '../log/log.ts'
import { remapReferences } from '../log/references.ts'
import { SeqMap } from './seq-map.ts'

type Arrival = Extract<Edit, { kind: 'insert' | 'move' }>

interface RowEdits {
  arrivals: Arrival[]
  patches: Extract<Edit, { kind: 'patch' }>[]
  /** The finding that removed it or moved it away. */
  leaves?: string
  gap?: string
}

/** Lays edits over a log and numbers the result densely. Nothing is read until the result is. */
export async function rewrite(log: Log, edits: Edit[]): Promise<Log> {
  const header = { ...log.header }
  for (const edit of edits) if (edit.kind === 'header') setAt(header, [edit.key], edit.value)
  const byRow = groupByRow(edits)

  async function* rows(pass = new Rewriting(header, byRow)): AsyncGenerator<Row[]> {
    for await (const batch of log.rows()) yield pass.take(batch)
    yield pass.finish()
  }

  if (!header.seedLength) return { header, rows: () => rows() }
  // The header comes first in the file, so the new cut is needed before any row is.
  const probe = new Rewriting(header, byRow)
  const reading = rows(probe)
  while (probe.cut === undefined && !(await reading.next()).done);
  await reading.return(undefined)
  return { header: { ...header, seedLength: probe.cut }, rows: () => rows() }
}

function groupByRow(edits: Edit[]): Map<number, RowEdits> {
  const byRow = new Map<number, RowEdits>()
  const at = (index: number): RowEdits => byRow.getOrInsert(index, { arrivals: [], patches: [] })
  for (const edit of edits) {
    if (edit.kind === 'patch') at(edit.index).patches.push(edit)
    if (edit.kind === 'remove') at(edit.index).leaves = edit.finding
    if (edit.kind === 'gap') at(edit.index).gap = edit.finding
    if (edit.kind === 'insert' || edit.kind === 'move') at(edit.before).arrivals.push(edit)
    if (edit.kind === 'move') at(edit.from).leaves = edit.finding
  }
  return byRow
}

function mark(row: Row, edit: NonNullable<Row['edit']>, finding: string): void {
  row.raw = undefined
  row.edit ??= edit
  if (!row.editedFor?.includes(finding)) row.editedFor = [...(row.editedFor ?? []), finding]
}

/** One reading of the result. */
class Rewriting {
  /** The new number of inherited events, once the reading has passed them. */
  cut: number | undefined
  readonly #header: Header
  readonly #byRow: Map<number, RowEdits>
  readonly #numbers = new SeqMap()
  #out: Row[] = []
  #index = 0
  #nextSeq = 0
  #time: number
  #frame = 0
  /** Waits for the next row that stays. */
  #gap: string | undefined
  /** The finding that last took rows away, which explains a reference to nothing. */
  #lastLoss: string | undefined

  constructor(header: Header, byRow: Map<number, RowEdits>) {
    this.#header = header
    this.#byRow = byRow
    this.#time = header.createdAt
  }

  take(batch: Row[]): Row[] {
    this.#out = []
    for (const row of batch) {
      this.#frame = row.frame
      // The result is written in whole frames, all of which DSH reads.
      row.tail = undefined
      this.#place(this.#index++, row)
    }
    return this.#out
  }

  finish(): Row[] {
    this.#out = []
    for (const arrival of this.#byRow.get(END)?.arrivals ?? []) this.#arrive(arrival)
    this.cut ??= this.#nextSeq
    return this.#out
  }

  #arrive(arrival: Arrival): void {
    const moved = arrival.kind === 'move'
    const value = structuredClone(arrival.value)
    const row: Row = {
      value: moved || 'seq0' in value ? value : { type: value.type, seq: arrival.index, time: this.#time, ...value },
      raw: undefined,
      origin: moved ? arrival.origin : INVENTED,
      frame: moved ? arrival.frame : this.#frame,
    }
    mark(row, row.origin === INVENTED ? 'inserted' : 'moved', arrival.finding)
    this.#place(arrival.index, row)
  }

  #place(index: number, row: Row): void {
    const edits = this.#byRow.get(index)
    this.#gap = edits?.gap ?? row.gap ?? this.#gap
    if (edits) {
      for (const arrival of edits.arrivals) this.#arrive(arrival)
      if (edits.leaves !== undefined) {
        this.#lastLoss = edits.leaves
        return
      }
      for (const { path, value, finding } of edits.patches) {
        if (path.length === 0) row.value = structuredClone(value)
        else setAt(asObject(row.value), path, structuredClone(value))
        mark(row, 'changed', finding)
      }
    }
    row.gap = this.#gap
    this.#lastLoss = this.#gap ?? this.#lastLoss
    this.#gap = undefined
    if (isObject(row.value)) this.#renumber(row, row.value, index)
    this.#out.push(row)
  }

  #renumber(row: Row, event: JsonObject, index: number): void {
    const { version, seedLength } = this.#header
    const key = seqKey(event, version)
    const stored = event[key] ?? (index < 0 ? index : undefined)
    const seq = this.#nextSeq
    const width = widthOf(event, version)
    this.#nextSeq += width
    if (typeof stored === 'number') {
      this.#numbers.add(stored, seq, width)
      if (seedLength && index >= 0 && stored >= seedLength) this.cut ??= seq
    }
    if (typeof event.time === 'number') this.#time = event.time
    const remapped = remapReferences(event, version, this.#numbers)
    if (remapped === 'lost' && this.#lastLoss !== undefined) mark(row, 'changed', this.#lastLoss)
    if (remapped === 'same' && Object.is(stored, seq)) return
    if (isCount(stored)) row.storedSeq ??= stored
    event[key] = seq
    row.raw = undefined
  }
}
