<script setup lang="ts">
import { MessagesSquare, SearchX } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import { codesForMessage } from '#shared/catalogue/index.ts'
import type { Verdict } from '#shared/sessions.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import EmptyState from '../components/EmptyState.vue'
import SearchField from '../components/SearchField.vue'
import { failureText, findingText, formatCount, t } from '../i18n.ts'
import { useOpener } from '../start/opener.ts'
import { arrange, search, type Order } from './arrange.ts'
import { useLibrary } from './library.ts'
import SessionTable from './SessionTable.vue'
import StoreProblems from './StoreProblems.vue'
import StoreSummary from './StoreSummary.vue'
import VerdictFilter from './VerdictFilter.vue'
import { judgeText } from './verdicts.ts'

const library = useLibrary()
const opener = useOpener()

const query = ref('')
const verdict = ref<Verdict>()
const order = shallowRef<Order>({ by: 'verdict', descending: false })
const ticked = shallowRef<ReadonlySet<string>>(new Set())

const matching = computed(() =>
  search(library.items, query.value).filter((item) => !verdict.value || item.verdict === verdict.value),
)
const rows = computed(() => arrange(matching.value, order.value))

/** A ticked session that the filter hides is not repaired unseen. */
const selected = computed({
  get: () => new Set(matching.value.map(({ path }) => path).filter((path) => ticked.value.has(path))),
  set: (paths) => (ticked.value = paths),
})

const meaning = computed(() =>
  codesForMessage(query.value)
    .map((code) => findingText({ code, params: {} }).title)
    .join(' · '),
)
const judges = computed(() =>
  [...Map.groupBy(library.checked, ({ judge }) => judge.by).values()].map(([first]) => judgeText(first!.judge)),
)

function showAll(): void {
  query.value = ''
  verdict.value = undefined
}
</script>

<template>
  <div class="pane">
    <div class="stack top">
      <StoreSummary :selected="selected" />
      <StoreProblems />
      <AppNotice v-if="library.warnings.length" class="warnings" tone="warning" tabindex="0">
        <p v-for="(warning, index) in library.warnings" :key="index">{{ failureText(warning) }}</p>
      </AppNotice>
    </div>
    <div class="toolbar tools">
      <VerdictFilter v-model="verdict" class="grow" />
      <SearchField v-model="query" class="search" :label="t('sessions.search')" />
    </div>
    <p v-if="meaning" class="truncate meaning" role="status" :title="meaning">
      {{ t('sessions.meaning', { meaning }) }}
    </p>
    <SessionTable
      v-if="rows.length"
      v-model:order="order"
      v-model:selected="selected"
      :rows="rows"
      @open="opener.showSession"
    />
    <EmptyState
      v-else-if="!library.items.length"
      :icon="MessagesSquare"
      :title="t('sessions.none')"
      :text="t('sessions.noneHint')"
    />
    <EmptyState v-else :icon="SearchX" :title="t('sessions.noMatch')" :text="t('sessions.noMatchHint')">
      <AppButton @click="showAll">{{ t('sessions.showAll') }}</AppButton>
    </EmptyState>
    <div class="statusbar">
      <span>{{ t('sessions.shown', { shown: formatCount(rows.length), count: library.items.length }) }}</span>
      <span v-if="selected.size">{{ t('sessions.selected', { count: selected.size }) }}</span>
      <span class="grow" />
      <span class="truncate">{{ judges.join(' · ') }}</span>
    </div>
  </div>
</template>

<style scoped>
.top {
  flex: none;
  padding: clamp(10px, 2.2vh, 20px) var(--space-4);
}

.warnings {
  max-height: 88px;
  overflow: auto;
}

.tools {
  border-top: 1px solid var(--border);
}

.search {
  flex: 0 0 clamp(240px, 27%, 380px);
}

.meaning {
  flex: none;
  padding: 6px var(--space-4);
  background: var(--accent-soft);
  font-size: 13px;
}
</style>
