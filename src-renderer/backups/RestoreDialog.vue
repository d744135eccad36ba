<script setup lang="ts">
import { computed } from 'vue'
import CappedList from '../components/CappedList.vue'
import ConfirmDialog from '../components/ConfirmDialog.vue'
import { t } from '../i18n.ts'
import QuitGuide from '../wizard/QuitGuide.vue'
import { refusalText } from '../wizard/refusal.ts'
import { receiptName } from './receipts.ts'
import { useRestore } from './restore.ts'

const restore = useRestore()

const kind = computed(() => {
  const { refused, items } = restore.question!
  if (!refused) return 'ask'
  return items.some(({ forceable }) => forceable) ? 'force' : 'refused'
})
</script>

<template>
  <ConfirmDialog
    v-if="restore.question"
    :key="kind"
    :title="t(`backups.restore.${kind}.title`, { count: restore.question.items.length })"
    :action="kind === 'refused' ? undefined : t(`backups.restore.${kind}.action`)"
    :danger="kind === 'force'"
    :busy="restore.busy"
    @confirm="restore.confirm"
    @close="restore.question = undefined"
  >
    <p>{{ t(`backups.restore.${kind}.text`) }}</p>
    <CappedList v-slot="{ item }" class="stack items" :items="restore.question.items" :first="3">
      <strong>{{ receiptName(item.receipt) }}</strong>
      <p v-if="item.reason">{{ refusalText(item.reason) }}</p>
      <p v-else class="muted mono">{{ item.receipt.path }}</p>
    </CappedList>
    <QuitGuide v-if="restore.question.items[0]!.reason" :reason="restore.question.items[0]!.reason" />
  </ConfirmDialog>
</template>

<style scoped>
.items {
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

strong {
  font-weight: 600;
}
</style>
