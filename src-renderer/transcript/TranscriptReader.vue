<script setup lang="ts">
import { ArrowDownToLine, ArrowUpToLine, MessagesSquare } from '@lucide/vue'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { TRANSCRIPT_SCOPES, type TranscriptScope } from '#shared/transcript.ts'
import type { TranscriptEntry, ViewTarget } from '#shared/views.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import EmptyState from '../components/EmptyState.vue'
import SearchField from '../components/SearchField.vue'
import SegmentedControl from '../components/SegmentedControl.vue'
import { useToasts } from '../components/toasts.ts'
import { failureText, formatCount, t } from '../i18n.ts'
import { useMarks } from '../inspect/marks.ts'
import SideSwitch from '../inspect/SideSwitch.vue'
import { queryOf, type View } from '../inspect/view.ts'
import { useOpenSession } from '../session/open-session.ts'
import EntryView from './EntryView.vue'
import { useScrollWindow } from './window.ts'

const { view } = defineProps<{ view: View }>()

const open = useOpenSession()
const toasts = useToasts()
const scope = ref<TranscriptScope>('all')
const search = ref('')
const match = shallowRef<{ at: number; total: number }>()
/** The position that a search or another tab has pointed to. */
const pointed = ref<number>()

const { total, first, reading, items, jumpTo, refresh, onScroll } = useScrollWindow<
  TranscriptEntry & { target: ViewTarget }
>(useTemplateRef<HTMLElement>('scroller'), async (from, count) => {
  const { target } = view
  const page = await call('viewTranscript', { ...target, scope: scope.value, from, count })
  return { ...page, items: page.items.map((entry) => ({ ...entry, target })) }
})

const located = useMarks(() => view)
const marks = computed(() =>
  view.target.after ? [] : located.value.map(({ finding, place, spot }) => ({ finding, place, row: spot.near })),
)

async function goToRow(row: number, point: boolean): Promise<void> {
  const position = await call('viewEntryAt', { ...view.target, scope: scope.value, row })
  pointed.value = point ? position : undefined
  await jumpTo(position)
}

async function followPlace(): Promise<void> {
  const [spot] = open.place
    ? await call('viewSpots', { ...view.target, filter: {}, queries: [queryOf(open.place, view)] })
    : []
  await (spot ? goToRow(spot.near, true) : jumpTo(0))
}

/** Keeps the reader's place when the list under it changes. */
function keepPlace(): Promise<void> {
  const entry = items.value[reading.value - first.value]
  return entry && reading.value > 0 ? goToRow(entry.item.row, false) : ((pointed.value = undefined), jumpTo(0))
}

async function findNext(step: 1 | -1): Promise<void> {
  if (!search.value) return
  const at = match.value?.total ? (match.value.at + step + match.value.total) % match.value.total : 0
  const found = await call('viewRows', {
    ...view.target,
    filter: { text: search.value, messages: true },
    from: at,
    count: 1,
  })
  match.value = { at, total: found.total }
  if (found.items[0]) await goToRow(found.items[0].row, true)
}

const attempt = (work: Promise<void>): Promise<void> => work.catch(toasts.fail)

watch(
  () => open.place,
  () => attempt(followPlace()),
  { immediate: true },
)
watch(scope, () => attempt(keepPlace()))
watch(
  () => view,
  (now, old) => attempt(now.target.after === old.target.after && now.rows >= old.rows ? refresh() : keepPlace()),
)
watch([(): View => view, search], () => (match.value = undefined))
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <SegmentedControl
        v-model="scope"
        :label="t('transcript.scope')"
        :options="TRANSCRIPT_SCOPES.map((id) => ({ id, label: t(`transcript.${id}`) }))"
      />
      <SearchField
        v-model="search"
        class="search"
        :label="t('transcript.search')"
        @keydown.enter="!$event.isComposing && attempt(findNext($event.shiftKey ? -1 : 1))"
      />
      <span class="grow small muted truncate" role="status">
        {{
          !match
            ? ''
            : match.total
              ? t('transcript.match', { at: formatCount(match.at + 1), count: match.total })
              : t('transcript.noMatch')
        }}
      </span>
      <SideSwitch />
    </div>
    <AppNotice v-if="view.stoppedBy" tone="warning" :title="t('inspect.stopped')">{{
      failureText(view.stoppedBy)
    }}</AppNotice>
    <EmptyState
      v-if="total === 0"
      :icon="MessagesSquare"
      :title="t('transcript.none')"
      :text="t('transcript.noneMeans')"
    />
    <div
      v-show="total !== 0"
      ref="scroller"
      class="scroll reader"
      tabindex="0"
      role="region"
      :aria-label="t('transcript.name')"
      @scroll="onScroll"
      @keydown.self.home.prevent="jumpTo(0)"
      @keydown.self.end.prevent="jumpTo((total ?? 1) - 1)"
    >
      <div class="page column">
        <EntryView
          v-for="(entry, index) in items"
          :key="`${!entry.target.after}-${entry.id}-${first + index === pointed}`"
          :class="{ pointed: first + index === pointed }"
          :data-position="first + index"
          :target="entry.target"
          :entry="entry"
          :marks="marks"
          :opened="first + index === pointed && !!match"
        />
      </div>
    </div>
    <div v-if="total" class="statusbar numeric">
      <span class="count">{{
        t('transcript.position', { at: formatCount(Math.min(reading + 1, total)), count: total })
      }}</span>
      <input
        class="grow slider"
        type="range"
        :min="0"
        :max="total - 1"
        :value="reading"
        :aria-label="t('transcript.slider')"
        @change="jumpTo(($event.target as HTMLInputElement).valueAsNumber)"
      />
      <span class="row ends">
        <AppButton
          size="small"
          variant="ghost"
          :icon="ArrowUpToLine"
          :label="t('transcript.toStart')"
          @click="jumpTo(0)"
        />
        <AppButton
          size="small"
          variant="ghost"
          :icon="ArrowDownToLine"
          :label="t('transcript.toEnd')"
          @click="jumpTo(total - 1)"
        />
      </span>
    </div>
  </div>
</template>

<style scoped>
.search {
  flex: 0 1 260px;
}

.reader {
  overflow-anchor: none;
}

.column {
  gap: 0;
  padding-top: var(--space-2);
}

.pointed :deep(:is(.message, .damage, .notice)) {
  outline: 2px solid var(--accent);
  outline-offset: -1px;
}

.count {
  min-width: 140px;
}

.slider {
  height: 4px;
  border-radius: 2px;
  background: var(--border-strong);
  appearance: none;
}

.slider::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
}

.ends {
  gap: 0;
}
</style>
