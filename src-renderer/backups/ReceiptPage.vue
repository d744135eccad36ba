<script setup lang="ts">
import { Trash, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import type { Receipt } from '#shared/plans.ts'
import AppButton from '../components/AppButton.vue'
import RiskBadge from '../components/RiskBadge.vue'
import { formatTime, t } from '../i18n.ts'
import { judgeText } from '../sessions/verdicts.ts'
import ReceiptDetails from './ReceiptDetails.vue'
import { receiptName } from './receipts.ts'
import ReceiptState from './ReceiptState.vue'
import { useRestore } from './restore.ts'

/** `batch` is every repair that was made in one go with this one. */
const { batch } = defineProps<{ receipt: Receipt; batch: Receipt[] }>()
const emit = defineEmits<{ delete: [receipts: Receipt[]] }>()

const restore = useRestore()
const standing = computed(() => batch.filter(({ state }) => state === 'applied'))
</script>

<template>
  <div class="scroll">
    <div class="page">
      <div class="stack heading">
        <h2>{{ receiptName(receipt) }}</h2>
        <div class="row wrap muted small">
          <ReceiptState :receipt="receipt" />
          <RiskBadge :risk="receipt.risk" />
          {{ formatTime(receipt.time) }} · {{ judgeText(receipt.judge) }}
        </div>
      </div>
      <div class="row wrap">
        <AppButton v-if="receipt.state === 'applied'" :icon="Undo2" @click="restore.ask([receipt])">
          {{ t('backups.restoreOne') }}
        </AppButton>
        <AppButton variant="ghost" :icon="Trash" @click="emit('delete', [receipt])">{{
          t('backups.deleteOne')
        }}</AppButton>
      </div>
      <ReceiptDetails :key="receipt.id" class="card" :receipt="receipt" />
      <div v-if="batch.length > 1" class="row wrap">
        <span class="muted">{{ t('backups.inBatch', { count: batch.length }) }}</span>
        <AppButton v-if="standing.length" size="small" :icon="Undo2" @click="restore.ask(standing)">
          {{ t('backups.restoreBatch') }}
        </AppButton>
        <AppButton size="small" variant="ghost" :icon="Trash" @click="emit('delete', batch)">
          {{ t('backups.deleteBatch') }}
        </AppButton>
      </div>
    </div>
  </div>
</template>

<style scoped>
.heading {
  gap: var(--space-2);
  overflow-wrap: anywhere;
}

h2 {
  font-size: 18px;
}
</style>
