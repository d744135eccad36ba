<script setup lang="ts">
import { History, Trash } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import type { Receipt } from '#shared/plans.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import CappedList from '../components/CappedList.vue'
import ConfirmDialog from '../components/ConfirmDialog.vue'
import EmptyState from '../components/EmptyState.vue'
import ErrorState from '../components/ErrorState.vue'
import { useLoad } from '../components/load.ts'
import LoadingState from '../components/LoadingState.vue'
import SplitPane from '../components/SplitPane.vue'
import { formatSize, formatTime, t } from '../i18n.ts'
import ReceiptList from './ReceiptList.vue'
import ReceiptPage from './ReceiptPage.vue'
import { receiptName, totalSize } from './receipts.ts'
import { useRestore } from './restore.ts'

const OLD_DAYS = 30
const DAY_MS = 86_400_000
const PENDING_POLL_MS = 2000

const restore = useRestore()
const { value, failure, reload } = useLoad(
  () => restore.undone,
  () => call('receipts'),
)
const receipts = computed(() => value.value ?? [])
// Asking for the receipts also finishes the steps that waited, if DSH has quit meanwhile.
watch(receipts, (all, _, onCleanup) => {
  if (!all.some(({ pending }) => pending.length)) return
  const timer = setTimeout(() => void reload(), PENDING_POLL_MS)
  onCleanup(() => clearTimeout(timer))
})

const old = computed(() => receipts.value.filter(({ time }) => time < Date.now() - OLD_DAYS * DAY_MS))

const chosenId = ref<string>()
const cursor = computed({
  get: () =>
    Math.max(
      0,
      receipts.value.findIndex(({ id }) => id === chosenId.value),
    ),
  set: (index) => (chosenId.value = receipts.value[index]?.id),
})
const chosen = computed(() => receipts.value[cursor.value])
const batch = computed(() => receipts.value.filter(({ batchId }) => batchId === chosen.value?.batchId))

const doomed = shallowRef<Receipt[]>()

async function deleteDoomed(): Promise<void> {
  const receiptIds = doomed.value!.map(({ id }) => id)
  doomed.value = undefined
  await call('deleteBackups', { receiptIds }).finally(reload)
}
</script>

<template>
  <div class="pane">
    <div class="toolbar heading">
      <h1>{{ t('app.backups') }}</h1>
      <span class="grow muted">{{
        chosen && t('backups.total', { count: receipts.length, size: formatSize(totalSize(receipts)) })
      }}</span>
      <AppButton v-if="old.length" variant="ghost" :icon="Trash" @click="doomed = old">
        {{ t('backups.deleteOld', { days: OLD_DAYS }) }}
      </AppButton>
    </div>
    <ErrorState v-if="failure" :failure="failure" :retry="reload" />
    <LoadingState v-else-if="!value" />
    <EmptyState v-else-if="!chosen" :icon="History" :title="t('backups.none')" :text="t('backups.noneHint')" />
    <SplitPane v-else name="backups" :sizes="[36, 64]">
      <template #pane0><ReceiptList v-model="cursor" :receipts="receipts" /></template>
      <template #pane1><ReceiptPage :receipt="chosen" :batch="batch" @delete="doomed = $event" /></template>
    </SplitPane>
    <ConfirmDialog
      v-if="doomed"
      danger
      :title="t('backups.delete.title', { count: doomed.length })"
      :action="t('backups.delete.action')"
      @confirm="deleteDoomed"
      @close="doomed = undefined"
    >
      <p>{{ t('backups.delete.text', { size: formatSize(totalSize(doomed)) }) }}</p>
      <CappedList v-slot="{ item }" :items="doomed" :first="3">
        {{ receiptName(item) }} <span class="muted small">{{ formatTime(item.time) }}</span>
      </CappedList>
    </ConfirmDialog>
  </div>
</template>

<style scoped>
.heading {
  gap: var(--space-3);
  height: 50px;
  background: none;
}

h1 {
  font-size: 18px;
}
</style>
