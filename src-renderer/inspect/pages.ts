import { ref, shallowReactive, watch, type Ref } from 'vue'
import type { Page } from '#shared/views.ts'
import { useToasts } from '../components/toasts.ts'

const KEPT_PAGES = 12

export interface Pages<Item> {
  /** Undefined until the first answer. */
  total: Ref<number | undefined>
  /** Undefined while its page is on the way; asking sends for it. */
  at: (index: number) => Item | undefined
}

/** A long list of which only a few pages are held. One request runs at a time, so a fast scroll skips what it passes. */
export function usePages<Source, Item>(
  size: number,
  source: () => Source,
  fetch: (source: Source, from: number, count: number) => Promise<Page<Item>>,
): Pages<Item> {
  const toasts = useToasts()
  const total = ref<number>()
  const pages = shallowReactive(new Map<number, Item[]>())
  const arrivals = ref(0)
  let current = source()
  let shown: Source | undefined
  let wanted: number | undefined
  let busy = false

  async function load(page: number): Promise<void> {
    const asked = current
    const answer = await fetch(asked, page * size, size).catch((error: unknown) => {
      if (asked === current) toasts.fail(error)
      return { total: total.value ?? 0, items: [] }
    })
    if (asked !== current) return
    // The old pages stay on screen until this moment, so that nothing flickers.
    if (shown !== asked) pages.clear()
    shown = asked
    total.value = answer.total
    pages.set(page, answer.items)
    const [farthest] = [...pages.keys()].sort((a, b) => Math.abs(b - page) - Math.abs(a - page))
    if (pages.size > KEPT_PAGES) pages.delete(farthest!)
  }

  const lacks = (page: number): boolean => shown !== current || !pages.has(page)

  async function want(page: number): Promise<void> {
    wanted = page
    if (busy) return
    busy = true
    await Promise.resolve()
    while (lacks(wanted)) await load(wanted)
    busy = false
    arrivals.value++
  }

  function at(index: number): Item | undefined {
    const page = Math.floor(index / size)
    // Reading `arrivals` has the caller ask again for a page that was passed over.
    if (arrivals.value >= 0 && lacks(page)) void want(page)
    return pages.get(page)?.[index % size]
  }

  watch(source, (next) => {
    current = next
    arrivals.value++
    void want(0)
  })
  void want(0)
  return { total, at }
}
