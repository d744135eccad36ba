<script setup lang="ts">
import { FileCheck } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { call } from '../bridge.ts'
import EmptyState from '../components/EmptyState.vue'
import ErrorState from '../components/ErrorState.vue'
import { useLoad } from '../components/load.ts'
import LoadingState from '../components/LoadingState.vue'
import { formatCount, t } from '../i18n.ts'
import PageTurner from '../inspect/PageTurner.vue'
import { useOpenSession } from '../session/open-session.ts'
import ByteDiff from './ByteDiff.vue'
import ForkBranches from './ForkBranches.vue'
import RowDiff from './RowDiff.vue'
import UnchangedRows from './UnchangedRows.vue'

const { findingId } = defineProps<{ findingId?: string }>()

const PAGE_SIZE = 20
const COUNTED = ['inserted', 'changed', 'moved', 'removed'] as const

const open = useOpenSession()
const scroller = useTemplateRef<HTMLElement>('scroller')
const path = computed(() => open.session?.path)
const page = ref(0)
const wholePlan = ref(false)
const only = computed(() => (wholePlan.value ? undefined : findingId))
let loads = 0

watch(
  () => findingId,
  () => (wholePlan.value = false),
)
watch(
  () => [only.value, path.value, open.options, open.revision],
  () => (page.value = 0),
  { flush: 'sync' },
)

const {
  value: diff,
  failure,
  loading,
  reload,
} = useLoad(
  () =>
    path.value === undefined
      ? undefined
      : {
          target: { path: path.value, after: open.options },
          findingId: only.value,
          from: page.value * PAGE_SIZE,
          revision: open.revision,
        },
  async ({ target, findingId, from }) => ({
    ...(await call('viewDiff', { ...target, findingId, from, count: PAGE_SIZE })),
    target,
    from,
    key: ++loads,
  }),
)

watch(diff, () => scroller.value?.scrollTo(0, 0))

const counts = computed(() =>
  COUNTED.flatMap((kind) => (diff.value?.changes[kind] ? [{ kind, count: diff.value.changes[kind] }] : [])),
)

const whyEmpty = computed(() => {
  const repairs = open.preview?.repairs ?? []
  if (only.value === undefined) return repairs.length > 0 ? 'outside' : 'nothing'
  if (repairs.includes(only.value)) return 'outside'
  return open.findings.find(({ id }) => id === only.value)?.risk ? 'notChosen' : 'noRepair'
})
</script>

<template>
  <div class="pane diff" :aria-busy="loading">
    <ErrorState v-if="failure" :failure="failure" :retry="reload" />
    <LoadingState v-else-if="!diff" :text="t('diff.planning')" />
    <template v-else>
      <div class="row wrap summary small">
        <span class="label">{{ t(only === undefined ? 'diff.wholePlan' : 'diff.thisFinding') }}</span>
        <template v-if="only === undefined">
          <span v-for="{ kind, count } in counts" :key="kind">{{ t(`backups.change.${kind}`, { count }) }}</span>
          <span v-if="diff.total && !counts.length">{{ t('diff.changes', { count: diff.total }) }}</span>
        </template>
        <span v-else>{{ t('diff.changes', { count: diff.total }) }}</span>
        <span class="grow" />
        <label v-if="findingId !== undefined" class="row"
          ><input v-model="wholePlan" type="checkbox" />{{ t('diff.showWholePlan') }}</label
        >
      </div>
      <EmptyState
        v-if="diff.total === 0 && !diff.forks.length"
        :icon="FileCheck"
        :title="t('diff.noChange')"
        :text="t(`diff.why.${whyEmpty}`)"
      />
      <template v-else>
        <div
          ref="scroller"
          class="scroll"
          :class="{ stale: loading }"
          tabindex="0"
          role="region"
          :aria-label="t('diff.name')"
        >
          <ForkBranches
            v-for="(fork, index) in diff.from ? [] : diff.forks"
            :key="`${diff.key}-fork-${index}`"
            :fork="fork"
          />
          <div v-if="diff.total" class="sides heads small">
            <p v-for="(side, index) in ['before', 'after']" :key="side">
              <strong>{{ t(`diff.${side}`) }}</strong>
              <span class="muted">· {{ t('timeline.rows', { count: diff.rows[index]! }) }}</span>
            </p>
          </div>
          <template v-for="(entry, index) in diff.entries" :key="`${diff.key}-${index}`">
            <UnchangedRows
              v-if="entry.kind === 'unchanged'"
              :run="entry"
              :target="diff.target"
              :above="index < diff.entries.length - 1"
              :below="index > 0"
            />
            <ByteDiff v-else-if="entry.kind === 'bytes'" :change="entry" :named="only === undefined" />
            <RowDiff v-else :change="entry" :named="only === undefined" />
          </template>
        </div>
        <div v-if="diff.changes.renumbered || diff.total > PAGE_SIZE" class="statusbar">
          <span class="grow truncate">{{
            diff.changes.renumbered ? t('diff.renumberedInAll', { count: diff.changes.renumbered }) : ''
          }}</span>
          <PageTurner
            v-if="diff.total > PAGE_SIZE"
            v-model="page"
            :pages="Math.ceil(diff.total / PAGE_SIZE)"
            :text="
              t('diff.page', {
                first: formatCount(diff.from + 1),
                last: formatCount(Math.min(diff.from + PAGE_SIZE, diff.total)),
                count: diff.total,
              })
            "
          />
        </div>
      </template>
    </template>
  </div>
</template>

<style scoped>
.diff {
  container-type: inline-size;
  background: var(--surface);
}

.summary {
  flex: none;
  gap: 2px var(--space-3);
  padding: var(--space-2) var(--space-3);
  border-bottom: 1px solid var(--border);
}

.heads {
  position: sticky;
  z-index: 1;
  top: 0;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

.heads > p {
  padding: var(--space-1) var(--space-3);
}

/* Only a slow load is shown as one. */
.stale {
  opacity: 0.5;
  transition: opacity 0.1s 0.25s;
}

.diff :deep(.sides) {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
}

.diff :deep(.sides > :nth-child(even)) {
  border-left: 1px solid var(--border);
}

.diff :deep(.absent) {
  background: repeating-linear-gradient(135deg, transparent 0 5px, var(--surface-sunken) 5px 10px);
}
</style>
