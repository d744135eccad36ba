<script setup lang="ts">
import { computed } from 'vue'
import { FINDING_FATES, type FindingFate, type RepackReport } from '#shared/tools.ts'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import ToneIcon from '../components/ToneIcon.vue'
import { findingText, language, t } from '../i18n.ts'

const { report } = defineProps<{ report: RepackReport }>()
const fates = computed(() => (Object.keys(FINDING_FATES) as FindingFate[]).filter((fate) => report[fate].length))
</script>

<template>
  <AppNotice v-if="!report.publishable" tone="error">{{ t('tools.repack.hopeless') }}</AppNotice>
  <p v-if="!report.introduced.length" class="row"><ToneIcon tone="ok" />{{ t('tools.repack.clean') }}</p>
  <div v-for="fate in fates" :key="fate" role="group" :aria-label="FINDING_FATES[fate][language()]">
    <h3 class="label">{{ FINDING_FATES[fate][language()] }}</h3>
    <p v-for="finding in report[fate]" :key="finding.id" class="row finding">
      <ToneIcon v-if="fate === 'gone'" tone="ok" />
      <SeverityIcon v-else :severity="finding.severity" :size="16" />
      <span class="grow">{{ findingText(finding).title }}</span>
      <span v-if="finding.places[0]?.seq !== undefined" class="muted mono">seq {{ finding.places[0].seq }}</span>
    </p>
  </div>
  <p v-if="report.publishable && report.introduced.some(({ severity }) => severity === 'error')" class="muted small">
    {{ t('tools.repack.mended') }}
  </p>
  <AppNotice v-if="report.setAside.length" tone="warning" :title="t('tools.repack.leftOut')">
    <CappedList v-slot="{ item }" :items="report.setAside" :first="3">{{ item.excerpt }}</CappedList>
  </AppNotice>
</template>

<style scoped>
.finding {
  margin-top: var(--space-1);
}
</style>
