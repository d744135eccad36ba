<script setup lang="ts">
import { computed } from 'vue'
import type { Receipt } from '#shared/plans.ts'
import { formatList, t } from '../i18n.ts'

const { receipts } = defineProps<{ receipts: Receipt[] }>()

const pending = computed(() => receipts.some((receipt) => receipt.pending.length))
const outside = computed(() => receipts.every(({ root }) => root === undefined))
const culprits = computed(() => [
  ...new Set(receipts.flatMap(({ findings }) => findings.flatMap(({ culprit }) => culprit ?? []))),
])
</script>

<template>
  <section class="card stack">
    <h3>{{ t('wizard.next.title') }}</h3>
    <ol>
      <li>{{ t('wizard.next.quit') }}</li>
      <li v-if="outside">{{ t('wizard.next.putBack') }}</li>
      <li v-if="pending">{{ t('wizard.next.pending') }}</li>
      <li>{{ t('wizard.next.open') }}</li>
      <li>{{ t('wizard.next.send') }}</li>
    </ol>
    <p v-if="culprits.length" class="muted">
      {{ t('wizard.next.culprit', { names: formatList(culprits), count: culprits.length }) }}
    </p>
  </section>
</template>

<style scoped>
ol {
  display: grid;
  gap: var(--space-1);
  margin: 0;
  padding-left: 20px;
}

li::marker {
  color: var(--accent);
  font-weight: 600;
}
</style>
