<script setup lang="ts">
import { computed } from 'vue'
import type { RowSummary } from '#shared/views.ts'
import { call } from '../bridge.ts'
import { t } from '../i18n.ts'
import { marksBy } from '../inspect/marks.ts'
import type { Pages } from '../inspect/pages.ts'
import EventLine from './EventLine.vue'
import { linkedRow } from './links.ts'
import { useSelection } from './selection.ts'
import VirtualRows from './VirtualRows.vue'

const { rows } = defineProps<{ rows: Pages<RowSummary> }>()

const { view, filter, spot, space, marks, select } = useSelection()
const marked = computed(() => marksBy(view.value.target.after ? [] : marks.value, 'row'))
/** Room for the longest seq, or for a range of two where rows are packed. */
const seqWidth = computed(() => {
  const { events, rows } = view.value
  return 16 + String(events).length * (events > rows ? 16 : 8)
})
const selected = computed(() => {
  const row = spot.value?.index === undefined ? undefined : rows.at(spot.value.index)
  return row?.row === spot.value?.row ? row : undefined
})

async function pick(index: number): Promise<void> {
  const query = { ...view.value.target, filter: filter.value, from: index, count: 1 }
  const row = rows.at(index) ?? (await call('viewRows', query)).items[0]
  space.value = 'decoded'
  if (row) await select({ row: row.row, matching: filter.value.text })
}

function followLink(): void {
  const row = linkedRow(selected.value)
  if (row !== undefined) void select({ row })
}

/** A row that the filter hides leaves the list scrolled to its place, with no line selected. */
const attributesOf = (index: number): Record<string, unknown> =>
  index === spot.value?.index && !selected.value ? { 'aria-selected': false } : {}
</script>

<template>
  <section class="pane events" :style="{ '--seq-width': `${seqWidth}px` }" :aria-label="t('timeline.eventList')">
    <div class="pane-head" aria-hidden="true">
      <span class="mark" />
      <span class="seq">seq</span>
      <span class="turn">{{ t('timeline.turnStep') }}</span>
      <span class="link-rail" />
      <span class="type">{{ t('timeline.type') }}</span>
      <span>{{ t('timeline.content') }}</span>
    </div>
    <p v-if="rows.total.value === 0" class="pane-note">{{ t('timeline.noRows') }}</p>
    <VirtualRows
      v-else-if="rows.total.value"
      v-slot="{ index }"
      :label="t('timeline.eventList')"
      :count="rows.total.value"
      :row-height="24"
      :active="spot?.index"
      :row-attributes="attributesOf"
      @pick="pick"
      @keydown.enter="followLink"
      @dblclick="followLink"
    >
      <template v-for="(row, only) in [rows.at(index)]" :key="only">
        <EventLine
          v-if="row"
          :row="row"
          :selected="selected"
          :in-frame="view.compressed && row.frame === spot?.frame"
          :finding="marked.get(row.row)?.[0]?.finding"
        />
        <span v-else class="sr-only">{{ t('components.loading') }}</span>
      </template>
    </VirtualRows>
  </section>
</template>

<style scoped>
.events :deep(:is(.mark, .seq, .turn, .link-rail, .type)) {
  flex: none;
}

.events :deep(.mark) {
  width: 14px;
}

.events :deep(.seq) {
  width: var(--seq-width);
  text-align: right;
}

.events :deep(.turn) {
  width: 72px;
}

.events :deep(.link-rail) {
  width: 10px;
}

.events :deep(.type) {
  width: 176px;
}
</style>
