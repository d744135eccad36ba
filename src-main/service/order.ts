import type { SessionEntry } from '#shared/sessions.ts'

/**
 * Splits sessions into waves, each of which can be repaired side by side. A session comes in a later wave than all its
 * descendants, because DSH reads the children when it migrates a parent.
 */
export function childrenFirst<Item extends { entry: SessionEntry }>(items: Item[]): Item[][] {
  const byId = new Map(items.map(({ entry }) => [entry.id, entry]))
  const heights = new Map<string, number>()
  for (const { entry } of items) {
    const seen = new Set([entry.id])
    for (let up = byId.get(entry.parentId ?? ''); up && !seen.has(up.id); up = byId.get(up.parentId ?? '')) {
      heights.set(up.id, Math.max(heights.get(up.id) ?? 0, seen.size))
      seen.add(up.id)
    }
  }
  // Integer keys keep ascending order.
  return Object.values(Object.groupBy(items, ({ entry }) => heights.get(entry.id) ?? 0)) as Item[][]
}
