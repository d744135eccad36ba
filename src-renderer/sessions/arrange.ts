import { codesForMessage } from '#shared/catalogue/index.ts'
import { VERDICTS, type Diagnosis, type Session, type SessionEntry } from '#shared/sessions.ts'
import { lastSegment } from './naming.ts'

/** A session in the list, with or without its verdict yet. */
export type Listed = SessionEntry & Partial<Diagnosis>

export const isDiagnosed = (item: Listed): item is Session => item.verdict !== undefined

export interface ListRow {
  item: Listed
  /** How many of its ancestors are listed above it. */
  depth: number
}

/** Shorter ids occur by chance in any sentence. */
const MIN_QUOTED_ID = 8

/** Finds sessions by title, id or project, or those that a pasted DSH error message is about. */
export function search(items: Listed[], query: string): Listed[] {
  const wanted = query.trim().toLowerCase()
  if (!wanted) return items

  const named = items.filter(({ id }) => {
    const bare = id.toLowerCase().replace(/^session-/, '')
    return bare.length >= MIN_QUOTED_ID && wanted.includes(bare)
  })
  if (named.length) return named

  const codes = codesForMessage(wanted)
  const holds = (text: string | undefined): boolean => !!text?.toLowerCase().includes(wanted)
  return items.filter(
    ({ title, id, cwd, findings }) =>
      [title, id, cwd].some(holds) ||
      findings?.some(({ code, dshSays }) => code === wanted || codes.includes(code) || holds(dshSays)),
  )
}

type Compare = (a: Listed, b: Listed) => number

const { compare: compareText } = new Intl.Collator(['zh-CN', 'en'], { numeric: true })

/** What is still being checked sits below what needs repair, and above the rest. */
const urgency = ({ verdict }: Listed): number =>
  verdict ? VERDICTS.indexOf(verdict) : VERDICTS.indexOf('repairable') + 0.5

const ORDERS = {
  title: (a, b): number => compareText(a.title ?? a.id, b.title ?? b.id),
  verdict: (a, b): number => urgency(a) - urgency(b),
  project: (a, b): number => compareText(lastSegment(a.cwd ?? ''), lastSegment(b.cwd ?? '')),
  format: (a, b): number => a.formatVersion - b.formatVersion,
  size: (a, b): number => a.size - b.size,
  modified: (a, b): number => a.modifiedAt - b.modifiedAt,
} satisfies Record<string, Compare>

export type Column = keyof typeof ORDERS
export const COLUMNS = Object.keys(ORDERS) as Column[]

export interface Order {
  by: Column
  descending: boolean
}

/** Sorts with children under their parent. A family stands where its first member would. */
export function arrange(items: Listed[], { by, descending }: Order): ListRow[] {
  const sorted = items.toSorted((a, b) => (descending ? -1 : 1) * ORDERS[by](a, b) || ORDERS.modified(b, a))
  const byId = new Map(sorted.map((item) => [item.id, item]))
  const parentOf = ({ parentId }: Listed): Listed | undefined => (parentId ? byId.get(parentId) : undefined)
  const children = Map.groupBy(sorted, parentOf)
  const placed = new Set<Listed>()
  const rows: ListRow[] = []

  for (const member of sorted) {
    if (placed.has(member)) continue
    // A set is walked while it grows, and takes no member twice, so damaged headers that form a ring end the walk.
    const ancestry = new Set([member])
    for (const item of ancestry) ancestry.add(parentOf(item) ?? item)
    const pending = [{ item: [...ancestry].at(-1)!, depth: 0 }]
    for (let row = pending.pop(); row; row = pending.pop()) {
      if (placed.has(row.item)) continue
      placed.add(row.item)
      rows.push(row)
      for (const item of children.get(row.item)?.toReversed() ?? []) pending.push({ item, depth: row.depth + 1 })
    }
  }
  return rows
}
