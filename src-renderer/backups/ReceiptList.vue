<script setup lang="ts">
import { useTemplateRef } from 'vue'
import type { Receipt } from '#shared/plans.ts'
import { useRowCursor } from '../components/row-cursor.ts'
import { formatSize, formatTime, t } from '../i18n.ts'
import { receiptName, repairedTitles } from './receipts.ts'
import ReceiptState from './ReceiptState.vue'

const { receipts } = defineProps<{ receipts: Receipt[] }>()
const cursor = defineModel<number>({ required: true })

const ROW_HEIGHT = 80
const { visible, height, move } = useRowCursor(useTemplateRef('scroller'), cursor, () => receipts.length, ROW_HEIGHT)
</script>

<template>
  <div
    ref="scroller"
    role="listbox"
    class="scroll list"
    tabindex="0"
    :aria-label="t('app.backups')"
    :aria-activedescendant="visible.some(({ index }) => index === cursor) ? `receipt-${cursor}` : undefined"
    @keydown="move"
  >
    <div :style="{ height }">
      <div
        v-for="{ index, start, receipt } in visible.map((row) => ({ ...row, receipt: receipts[row.index]! }))"
        :id="`receipt-${index}`"
        :key="receipt.id"
        role="option"
        class="receipt"
        :aria-selected="index === cursor"
        :aria-posinset="index + 1"
        :aria-setsize="receipts.length"
        :style="{ height: `${ROW_HEIGHT}px`, translate: `0 ${start}px` }"
        @click="cursor = index"
      >
        <div class="row">
          <span class="grow truncate name">{{ receiptName(receipt) }}</span>
          <ReceiptState :receipt="receipt" />
        </div>
        <p class="truncate small">{{ repairedTitles(receipt).join(' · ') }}</p>
        <p class="truncate muted small">{{ formatTime(receipt.time) }} · {{ formatSize(receipt.backupSize) }}</p>
      </div>
    </div>
  </div>
</template>

<style scoped>
.list {
  background: var(--surface);
}

.receipt {
  position: absolute;
  width: 100%;
  padding: 10px var(--space-4);
  border-bottom: 1px solid var(--border);
  cursor: pointer;
}

.receipt:hover {
  background: var(--surface-hover);
}

.receipt[aria-selected='true'] {
  background: var(--accent-soft);
  box-shadow: inset 3px 0 var(--accent);
}

.name {
  font-weight: 500;
}
</style>
