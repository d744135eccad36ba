<script setup lang="ts">
import { Download } from '@lucide/vue'
import { computed } from 'vue'
import { formatPath } from '#shared/json.ts'
import type { Receipt } from '#shared/plans.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import CappedList from '../components/CappedList.vue'
import { useToasts } from '../components/toasts.ts'
import { formatCount, formatSize, t } from '../i18n.ts'
import { rowName } from '../inspect/labels.ts'
import ChangeCounts from './ChangeCounts.vue'
import { repairedTitles } from './receipts.ts'

const { receipt } = defineProps<{ receipt: Receipt }>()
const toasts = useToasts()

const dropped = computed(() => receipt.findings.flatMap((finding) => finding.dropped ?? []))
const quarantined = computed(
  () => receipt.rewrite?.bytes.quarantined.reduce((sum, [start, end]) => sum + end - start, 0) ?? 0,
)

async function exportQuarantine(): Promise<void> {
  const path = await call('saveQuarantine', { receiptId: receipt.id })
  if (path) toasts.say(t('backups.saved', { path }))
}
</script>

<template>
  <dl class="facts">
    <dt>{{ t('backups.fact.repaired') }}</dt>
    <dd class="titles">
      <p v-for="title in repairedTitles(receipt)" :key="title">{{ title }}</p>
    </dd>
    <template v-if="receipt.rewrite">
      <dt>{{ t('backups.fact.conversation') }}</dt>
      <dd>
        {{
          t(receipt.rewrite.proof.declared ? 'backups.proofDeclared' : 'backups.proof', {
            count: receipt.rewrite.proof.pieces,
            conserved: formatCount(receipt.rewrite.proof.conserved),
            declared: formatCount(receipt.rewrite.proof.declared),
          })
        }}
      </dd>
      <dt>{{ t('backups.fact.changes') }}</dt>
      <dd>
        <ChangeCounts :changes="receipt.rewrite.changes">{{ t('backups.change.none') }}</ChangeCounts>
      </dd>
      <dt>{{ t('backups.fact.bytes') }}</dt>
      <dd class="row wrap">
        {{
          t('backups.bytes', {
            kept: formatSize(receipt.rewrite.bytes.kept),
            rewritten: formatSize(receipt.rewrite.bytes.rewritten),
            quarantined: formatSize(quarantined),
          })
        }}
        <AppButton
          v-if="quarantined || receipt.rewrite.removedRows.length"
          size="small"
          :icon="Download"
          @click="exportQuarantine"
        >
          {{ t('backups.export') }}
        </AppButton>
      </dd>
    </template>
    <template v-if="dropped.length">
      <dt>{{ t('backups.fact.dropped') }}</dt>
      <dd>
        <CappedList v-slot="{ item }" :items="dropped" :first="3">
          <span class="muted small">{{ rowName(item.row) }} · </span>
          <span class="mono">{{ formatPath(item.path) }} = {{ item.value }}</span>
        </CappedList>
      </dd>
    </template>
    <template v-if="receipt.pending.length">
      <dt>{{ t('backups.fact.pending') }}</dt>
      <dd>
        <p v-for="step in receipt.pending" :key="step">{{ t(`backups.pending.${step}`) }}</p>
      </dd>
    </template>
    <template v-for="(path, name) in { file: receipt.path, backup: receipt.backupFolder }" :key="name">
      <dt>{{ t(`backups.fact.${name}`) }}</dt>
      <dd>
        <button class="link mono" :title="t('app.reveal')" @click="call('reveal', { path })">{{ path }}</button>
      </dd>
    </template>
  </dl>
</template>

<style scoped>
.titles p + p {
  margin-top: var(--space-1);
}
</style>
