import type { Page } from '#shared/views.ts'

export function pageOf<Item>(total: number, from: number, count: number, at: (index: number) => Item): Page<Item> {
  return { total, items: Array.from({ length: Math.min(count, total - from) }, (_, offset) => at(from + offset)) }
}
