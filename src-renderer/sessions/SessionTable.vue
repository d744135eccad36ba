<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { useNavigation } from '../app/navigation.ts'
import { useRowCursor } from '../components/row-cursor.ts'
import { t } from '../i18n.ts'
import { COLUMNS, type Column, type ListRow, type Order } from './arrange.ts'
import SessionRow from './SessionRow.vue'

const { rows } = defineProps<{ rows: ListRow[] }>()
const emit = defineEmits<{ open: [path: string] }>()
const order = defineModel<Order>('order', { required: true })
const selected = defineModel<ReadonlySet<string>>('selected', { required: true })

const ROW_HEIGHT = 54

/** Held by path, since rows change places while verdicts arrive. */
const currentPath = ref<string>()
const cursor = computed({
  get: () => rows.findIndex(({ item }) => item.path === currentPath.value),
  set: (index) => (currentPath.value = rows[index]?.item.path),
})
const { visible, height, move } = useRowCursor(useTemplateRef('scroller'), cursor, () => rows.length, ROW_HEIGHT)

// Coming back from a session, the keyboard carries on where it was.
const navigation = useNavigation()
const grid = useTemplateRef('grid')
watch(
  () => navigation.screen,
  (screen) => screen === 'sessions' && document.activeElement === document.body && grid.value?.focus(),
  { flush: 'post' },
)

const allSelected = computed(() => rows.every(({ item }) => selected.value.has(item.path)))

function select(from: number, to: number, on: boolean): void {
  const paths = new Set(rows.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ item }) => item.path))
  selected.value = on ? selected.value.union(paths) : selected.value.difference(paths)
}

function toggle(index: number, { shiftKey }: MouseEvent | KeyboardEvent): void {
  select(shiftKey && cursor.value >= 0 ? cursor.value : index, index, !selected.value.has(rows[index]!.item.path))
  cursor.value = index
}

function click(index: number, event: MouseEvent): void {
  if (event.shiftKey || event.ctrlKey || event.metaKey) return toggle(index, event)
  cursor.value = index
  emit('open', rows[index]!.item.path)
}

function press(event: KeyboardEvent): void {
  const from = cursor.value
  if (event.key === 'a' && (event.ctrlKey || event.metaKey)) select(0, rows.length, true)
  else if (event.key === 'Escape') selected.value = new Set()
  else if (event.key === ' ' && from >= 0) toggle(from, event)
  else if (event.key === 'Enter' && from >= 0) emit('open', rows[from]!.item.path)
  else {
    move(event)
    if (event.shiftKey && cursor.value !== from) select(Math.max(from, 0), cursor.value, true)
    return
  }
  event.preventDefault()
}

function sortBy(by: Column): void {
  order.value = { by, descending: order.value.by === by ? !order.value.descending : by === 'size' || by === 'modified' }
}
</script>

<template>
  <div
    ref="grid"
    role="grid"
    class="pane table"
    tabindex="0"
    aria-multiselectable="true"
    :aria-label="t('app.sessions')"
    :aria-rowcount="rows.length + 1"
    :aria-activedescendant="visible.some(({ index }) => index === cursor) ? `session-${cursor}` : undefined"
    @keydown.self="press"
    @focus="cursor = Math.max(cursor, 0)"
  >
    <div role="row" class="line head" aria-rowindex="1">
      <div role="columnheader" class="tick">
        <input
          type="checkbox"
          :aria-label="t('sessions.selectAll')"
          :checked="allSelected"
          :indeterminate="selected.size > 0 && !allSelected"
          @change="select(0, rows.length, !allSelected)"
        />
      </div>
      <div
        v-for="column in COLUMNS"
        :key="column"
        role="columnheader"
        :class="column"
        :aria-sort="order.by !== column ? undefined : order.descending ? 'descending' : 'ascending'"
      >
        <button class="label sort" @click="sortBy(column)">
          {{ t(`sessions.column.${column}`) }}
          <component :is="order.descending ? ArrowDown : ArrowUp" v-if="order.by === column" :size="12" />
        </button>
      </div>
      <div role="columnheader">
        <span class="sr-only">{{ t('sessions.actions') }}</span>
      </div>
    </div>
    <div ref="scroller" role="rowgroup" class="scroll body">
      <div :style="{ height }">
        <SessionRow
          v-for="{ index, start } in visible"
          :id="`session-${index}`"
          :key="rows[index]!.item.path"
          class="line"
          v-bind="rows[index]!"
          :style="{ height: `${ROW_HEIGHT}px`, translate: `0 ${start}px` }"
          :aria-rowindex="index + 2"
          :selected="selected.has(rows[index]!.item.path)"
          :current="index === cursor"
          @toggle="toggle(index, $event)"
          @click="click(index, $event)"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.table {
  outline: none;
  background: var(--surface);
}

.line {
  display: grid;
  grid-template-columns: 44px minmax(0, 5fr) minmax(0, 6fr) minmax(72px, 1.6fr) 52px 68px 116px 36px;
  gap: 0 var(--space-3);
  align-items: center;
}

.head,
.body {
  scrollbar-gutter: stable;
}

.head {
  flex: none;
  height: 34px;
  overflow: hidden;
  border-bottom: 1px solid var(--border);
}

.sort {
  display: inline-flex;
  align-items: center;
  gap: 2px;
  white-space: nowrap;
}

.table :deep(.tick) {
  display: grid;
  place-items: center;
  align-self: stretch;
  margin-right: calc(-1 * var(--space-3));
}

.table :deep(.size) {
  text-align: right;
}

.table :deep(.modified) {
  padding-left: var(--space-3);
}

.table:focus-visible .current {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}

@media (width < 1060px) {
  .line {
    grid-template-columns: 36px minmax(0, 4fr) minmax(0, 6fr) 84px 44px 56px 108px 32px;
    gap: 0 var(--space-2);
  }

  .table :deep(.modified) {
    padding-left: var(--space-2);
  }
}
</style>
