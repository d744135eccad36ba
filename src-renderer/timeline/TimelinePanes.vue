<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue'
import { computed, toRef, useTemplateRef } from 'vue'
import AppNotice from '../components/AppNotice.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import SplitPane from '../components/SplitPane.vue'
import { call } from '../bridge.ts'
import { failureText, findingText, formatCount, formatSize, t } from '../i18n.ts'
import { usePages } from '../inspect/pages.ts'
import type { View } from '../inspect/view.ts'
import { useOpenSession } from '../session/open-session.ts'
import DamageMap from './DamageMap.vue'
import EventList from './EventList.vue'
import FrameList from './FrameList.vue'
import HexPane from './HexPane.vue'
import JsonTree from './JsonTree.vue'
import { provideSelection } from './selection.ts'
import TimelineToolbar from './TimelineToolbar.vue'

const props = defineProps<{ view: View; busy: boolean }>()

const open = useOpenSession()
const toolbar = useTemplateRef('toolbar')
const { filter, markHere } = provideSelection(toRef(props, 'view'))

const rows = usePages(
  100,
  () => ({ ...props.view.target, filter: filter.value }),
  (source, from, count) => call('viewRows', { ...source, from, count }),
)

const counted = computed(() => {
  const { rows: count } = props.view
  if (!filter.value.types && !filter.value.text) return t('timeline.rows', { count })
  return t('timeline.rowsOf', { shown: formatCount(rows.total.value ?? 0), count })
})

const findingHere = computed(() => markHere.value?.finding)

function onKey(event: KeyboardEvent): void {
  if (event.key === 'F8') toolbar.value?.stepFinding(event.shiftKey ? -1 : 1)
  else if (event.key === 'g' && (event.ctrlKey || event.metaKey)) toolbar.value?.focusGoTo()
  else return
  event.preventDefault()
}
</script>

<template>
  <div class="pane timeline" @keydown="onKey">
    <TimelineToolbar ref="toolbar" />
    <AppNotice v-if="view.stoppedBy" tone="warning" :title="t('inspect.stopped')">{{
      failureText(view.stoppedBy)
    }}</AppNotice>
    <DamageMap />
    <SplitPane name="timeline" direction="vertical" :sizes="[52, 48]">
      <template #pane0>
        <SplitPane v-if="view.compressed" name="timeline-lists" :sizes="[24, 76]">
          <template #pane0><FrameList /></template>
          <template #pane1><EventList :rows="rows" /></template>
        </SplitPane>
        <EventList v-else :rows="rows" />
      </template>
      <template #pane1>
        <SplitPane name="timeline-details" :sizes="[50, 50]">
          <template #pane0><JsonTree /></template>
          <template #pane1><HexPane /></template>
        </SplitPane>
      </template>
    </SplitPane>
    <div class="statusbar numeric">
      <span role="status">{{ counted }}</span>
      <span v-if="view.events !== view.rows">{{ t('timeline.events', { count: view.events }) }}</span>
      <template v-if="view.compressed">
        <span>{{ t('timeline.frames', { count: view.frames }) }}</span>
        <span>{{ t('timeline.sizes', { size: formatSize(view.size), decoded: formatSize(view.decodedSize) }) }}</span>
      </template>
      <span v-else>{{ formatSize(view.size) }}</span>
      <span class="grow" />
      <span v-if="busy" class="row"><LoaderCircle class="spin" :size="13" />{{ t('inspect.reading') }}</span>
      <button
        v-else-if="findingHere"
        type="button"
        class="row link"
        @click="((open.finding = findingHere), open.show(open.place, 'findings'))"
      >
        <SeverityIcon :severity="findingHere.severity" :size="13" />
        <span class="truncate">{{ findingText(findingHere).title }}</span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.timeline {
  --kind-user: light-dark(#3858dd, #7f98f7);
  --kind-assistant: light-dark(#2f9e77, #4fbf96);
  --kind-tool: light-dark(#d79a2b, #d3a34a);
  --kind-stream: light-dark(#a5d8c5, #2f6453);
  --kind-other: light-dark(#c3c9d4, #4d5566);
  --kind-unreadable: var(--error);
}

.timeline :deep(.pane-head) {
  display: flex;
  flex: none;
  align-items: center;
  gap: var(--space-2);
  height: 26px;
  padding: 0 var(--space-2);
  overflow: hidden;
  border-bottom: 1px solid var(--border);
  background: var(--surface-sunken);
  color: var(--text-muted);
  font-size: var(--text-sm);
  white-space: nowrap;
}

.timeline :deep(.pane-note) {
  flex: 1;
  padding: var(--space-3);
  overflow: hidden;
  background: var(--surface);
  color: var(--text-muted);
  font-size: var(--text-sm);
}

.timeline :deep(.swatch) {
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 2px;
}
</style>
