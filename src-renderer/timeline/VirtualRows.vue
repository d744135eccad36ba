<script setup lang="ts">
import { computed, ref, useId, useTemplateRef, watch } from 'vue'
import { rowAfterKey } from '../components/row-keys.ts'
import { useSize } from '../inspect/size.ts'

const { count, rowHeight, active, tree } = defineProps<{
  label: string
  count: number
  rowHeight: number
  /** The selected row; it is scrolled into view when it changes. */
  active?: number
  tree?: boolean
  rowAttributes?: (index: number) => Record<string, unknown>
}>()
const emit = defineEmits<{ pick: [index: number, event: MouseEvent | KeyboardEvent] }>()

/** Browsers cap an element's height. A longer list keeps this one, and the scroll bar moves it in proportion. */
const MAX_HEIGHT = 4_000_000

const id = useId()
const box = useTemplateRef<HTMLElement>('box')
const size = useSize(box)
const scrolled = ref(0)
let ownScroll: number | undefined

const height = computed(() => Math.min(count * rowHeight, MAX_HEIGHT))
const maxTop = computed(() => Math.max(count * rowHeight - size.height, 0))
const top = computed(() => Math.min(scrolled.value, maxTop.value))
const first = computed(() => Math.floor(top.value / rowHeight))
const visible = computed(() => Math.min(Math.ceil(size.height / rowHeight) + 1, count - first.value))
const activeShown = computed(
  () => active !== undefined && active >= first.value && active < first.value + visible.value,
)

function scrollTo(next: number): void {
  const element = box.value!
  scrolled.value = Math.max(Math.min(next, maxTop.value), 0)
  element.scrollTop = (scrolled.value / (maxTop.value || 1)) * (height.value - size.height)
  ownScroll = element.scrollTop
}

function onScroll(): void {
  const { scrollTop } = box.value!
  if (scrollTop === ownScroll) return
  ownScroll = undefined
  const room = height.value - size.height
  scrolled.value = scrollTop >= room - 1 ? maxTop.value : Math.round((scrollTop / room) * maxTop.value)
}

function onWheel(event: WheelEvent): void {
  if (height.value < MAX_HEIGHT) return
  event.preventDefault()
  scrollTo(top.value + event.deltaY)
}

function reveal(): void {
  if (active === undefined || size.height === 0) return
  const above = top.value - active * rowHeight
  const below = (active + 1) * rowHeight - top.value - size.height
  if (Math.max(above, below) > rowHeight) scrollTo((active - Math.floor(size.height / rowHeight / 3)) * rowHeight)
  else scrollTo(top.value + Math.max(below, 0) - Math.max(above, 0))
}

function onKey(event: KeyboardEvent): void {
  const page = Math.max(Math.floor(size.height / rowHeight) - 1, 1)
  const index = rowAfterKey(event, active ?? first.value - 1, count, page)
  if (index !== undefined) emit('pick', index, event)
}

watch([(): number | undefined => active, (): number => size.height, (): boolean => count > (active ?? 0)], reveal, {
  flush: 'post',
})
</script>

<template>
  <div
    ref="box"
    class="scroll rows"
    tabindex="0"
    :role="tree ? 'tree' : 'listbox'"
    :aria-label="label"
    :aria-activedescendant="activeShown ? `${id}-${active}` : undefined"
    @scroll="onScroll"
    @wheel="onWheel"
    @keydown="onKey"
  >
    <div :style="{ height: `${height}px` }" role="none">
      <div class="window" :style="{ height: `${Math.min(size.height, height)}px` }" role="none">
        <div :style="{ marginTop: `${-(top % rowHeight)}px` }" role="none">
          <div
            v-for="slot in visible"
            :id="`${id}-${first + slot - 1}`"
            :key="slot"
            class="line"
            :role="tree ? 'treeitem' : 'option'"
            :aria-selected="first + slot - 1 === active"
            :aria-posinset="tree ? undefined : first + slot"
            :aria-setsize="tree ? undefined : count"
            :style="{ height: `${rowHeight}px` }"
            v-bind="rowAttributes?.(first + slot - 1)"
            @click="emit('pick', first + slot - 1, $event)"
          >
            <slot :index="first + slot - 1" />
          </div>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.rows {
  overflow: hidden scroll;
  overflow-anchor: none;
  background: var(--surface);
  font-size: var(--text-sm);
}

.rows:focus-visible {
  outline: none;
}

.window {
  position: sticky;
  top: 0;
  overflow: hidden;
}

.line {
  display: flex;
  align-items: center;
  white-space: nowrap;
  cursor: default;
  user-select: none;
}

.line:hover {
  background: var(--surface-hover);
}

.line[aria-selected='true'] {
  background: var(--accent-soft);
  box-shadow: inset 2px 0 var(--accent);
}

.rows:focus-visible .line[aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
