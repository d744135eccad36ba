import { nextTick, ref, shallowRef, type Ref } from 'vue'
import type { Page } from '#shared/views.ts'
import { useToasts } from '../components/toasts.ts'

/** As many as can be drawn without a stall. */
const STEP = 8
/** A short conversation is there whole, and its scroll bar tells its length. */
const LEAST_HELD = 60
const MOST_HELD = 120
/** More is fetched when an end of what is held comes this close, in pixels. */
const MARGIN = 600

export interface ScrollWindow<Item> {
  total: Ref<number | undefined>
  /** The position of the first item held, and of the first in sight. */
  first: Ref<number>
  reading: Ref<number>
  items: Ref<Item[]>
  jumpTo: (position: number) => Promise<void>
  /** Fetches what is held again, and leaves the reader where they are. */
  refresh: () => Promise<void>
  onScroll: () => Promise<void>
}

/** A list of items of any height, of which a window is held and slid as the reader scrolls. Each needs `data-position`. */
export function useScrollWindow<Item>(
  scroller: Readonly<Ref<HTMLElement | null>>,
  fetch: (from: number, count: number) => Promise<Page<Item>>,
): ScrollWindow<Item> {
  const toasts = useToasts()
  const total = ref<number>()
  const first = ref(0)
  const reading = ref(0)
  const items = shallowRef<Item[]>([])
  let latest = 0
  let busy = false

  const elementAt = (position: number): HTMLElement | null | undefined =>
    scroller.value?.querySelector(`[data-position="${position}"]`)

  /** Shows a page unless a later request has overtaken it, and then sees whether more is needed. */
  async function load(from: number, count: number, show: (page: Item[]) => Promise<void>): Promise<void> {
    const turn = ++latest
    busy = true
    const page = await fetch(from, count).catch((error: unknown) => {
      if (turn === latest) toasts.fail(error)
    })
    if (turn !== latest) return
    if (page) {
      total.value = page.total
      await show(page.items)
    }
    busy = false
    if (page?.items.length) await onScroll()
  }

  /** Swaps what is held while the item at `anchor` stays where it is on screen. */
  async function slide(start: number, held: Item[], anchor: number): Promise<void> {
    const before = elementAt(anchor)?.offsetTop ?? 0
    const scrolled = scroller.value?.scrollTop ?? 0
    first.value = start
    items.value = held
    await nextTick()
    scroller.value?.scrollTo(0, scrolled + (elementAt(anchor)?.offsetTop ?? 0) - before)
  }

  function jumpTo(position: number): Promise<void> {
    const from = Math.max(position - STEP / 2, 0)
    return load(from, 2 * STEP, async (page) => {
      if (page.length === 0 && from > 0) return jumpTo(total.value! - 1)
      first.value = from
      items.value = page
      await nextTick()
      scroller.value?.scrollTo(0, position > 0 ? (elementAt(position)?.offsetTop ?? 0) - 48 : 0)
    })
  }

  const refresh = (): Promise<void> =>
    load(first.value, Math.max(items.value.length, STEP), (page) => slide(first.value, page, reading.value))

  async function onScroll(): Promise<void> {
    const box = scroller.value
    if (!box || busy) return
    const held = items.value
    const end = first.value + held.length
    const inSight = [...box.querySelectorAll<HTMLElement>('[data-position]')].findLastIndex(
      ({ offsetTop }) => offsetTop <= box.scrollTop + 49,
    )
    const below = box.scrollHeight - box.scrollTop - box.clientHeight
    reading.value = below < 1 && box.scrollTop > 0 && end === total.value ? end - 1 : first.value + Math.max(inSight, 0)
    // What is dropped at one end must lie well out of sight, or that end would be fetched again at once.
    const spare = (position: number, edge: number): boolean =>
      Math.abs((elementAt(position)?.offsetTop ?? edge) - edge) > 2 * MARGIN
    const short = held.length < LEAST_HELD
    if ((short || below < MARGIN) && end < total.value!) {
      const dropped = held.length >= MOST_HELD && spare(first.value + STEP, box.scrollTop) ? STEP : 0
      await load(end, STEP, (page) => slide(first.value + dropped, [...held.slice(dropped), ...page], end - 1))
    } else if ((short || box.scrollTop < MARGIN) && first.value > 0) {
      const from = Math.max(first.value - STEP, 0)
      const kept =
        held.length >= MOST_HELD && spare(end - STEP, box.scrollTop + box.clientHeight) ? held.slice(0, -STEP) : held
      await load(from, first.value - from, (page) => slide(from, [...page, ...kept], first.value))
    }
  }

  return { total, first, reading, items, jumpTo, refresh, onScroll }
}
