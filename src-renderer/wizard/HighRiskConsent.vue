<script setup lang="ts">
import type { Finding } from '#shared/findings.ts'
import type { Preview } from '#shared/plans.ts'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import { findingText, t } from '../i18n.ts'
import { rowName } from '../inspect/labels.ts'
import { useWizard } from './wizard.ts'

defineProps<{ preview: Preview; repairs: Finding[] }>()
const wizard = useWizard()
</script>

<template>
  <AppNotice tone="error" :title="t('wizard.consent.title')">
    <div v-for="finding in repairs.filter(({ risk }) => risk === 'high')" :key="finding.id">
      <p>{{ findingText(finding).title }}</p>
      <p>{{ findingText(finding).detail }}</p>
    </div>
    <CappedList v-if="preview.setAside.length" v-slot="{ item }" class="pieces" :items="preview.setAside" :first="3">
      <p class="muted small">{{ rowName(item.row) }} · {{ item.type }}</p>
      <p class="excerpt">{{ item.excerpt }}</p>
    </CappedList>
    <label class="agree">
      <input v-model="wizard.consented" type="checkbox" />
      {{ t('wizard.consent.agree') }}
    </label>
  </AppNotice>
</template>

<style scoped>
.pieces {
  display: grid;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface);
}

.excerpt {
  font-size: 13px;
}

.agree {
  display: flex;
  gap: var(--space-2);
  margin-top: var(--space-1);
  font-weight: 500;
}

.agree input {
  margin-top: 3px;
}
</style>
