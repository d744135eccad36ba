import { useVirtualizer, type VirtualItem } from '@tanstack/vue-virtual'
import { computed, type ComputedRef, type Ref, type ShallowRef } from 'vue'
import { rowAfterKey } from './row-keys.ts'

interface RowCursor {
  /** The rows to draw. */
  visible: ComputedRef<VirtualItem[]>
  /** The height of all rows. */
  height: ComputedRef<string>
  /** Moves the cursor if the key is one that does so. */
  move: (event: KeyboardEvent) => void
}

/** A virtual list of rows of one height, with a cursor that the keyboard moves and the view follows. */
export function useRowCursor(
  scroller: Readonly<ShallowRef<HTMLElement | null>>,
  cursor: Ref<number>,
  count: () => number,
  rowHeight: number,
): RowCursor {
  const virtualizer = useVirtualizer(
    computed(() => ({
      count: count(),
      getScrollElement: (): HTMLElement | null => scroller.value,
      estimateSize: (): number => rowHeight,
      overscan: 4,
    })),
  )

  function move(event: KeyboardEvent): void {
    const page = Math.floor(scroller.value!.clientHeight / rowHeight)
    const index = rowAfterKey(event, cursor.value, count(), page)
    if (index === undefined) return
    cursor.value = index
    virtualizer.value.scrollToIndex(index)
  }

  return {
    visible: computed(() => virtualizer.value.getVirtualItems().filter(({ index }) => index < count())),
    height: computed(() => `${virtualizer.value.getTotalSize()}px`),
    move,
  }
}
