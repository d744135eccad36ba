<script setup lang="ts">
import { computed } from 'vue'
import { isError } from '#shared/findings.ts'
import type { Session } from '#shared/sessions.ts'
import AppDisclosure from '../components/AppDisclosure.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import { findingText, t } from '../i18n.ts'
import ReviewFrame from './ReviewFrame.vue'

const { sessions } = defineProps<{ sessions: Session[] }>()

/** One entry for each kind of problem, the commonest first. */
const kinds = computed(() => {
  const codes = sessions.flatMap(({ findings }) => [...new Set(findings.filter(isError).map(({ code }) => code))])
  return [...Map.groupBy(codes, (code) => code)]
    .map(([code, { length }]) => ({ code, count: length, text: findingText({ code, params: {} }) }))
    .toSorted((a, b) => b.count - a.count)
})
</script>

<template>
  <ReviewFrame :title="t('wizard.batch.kinds', { count: kinds.length })" :lead="t('wizard.batch.lead')">
    <div class="card kinds">
      <AppDisclosure v-for="{ code, count, text } in kinds" :key="code">
        <template #summary>
          <SeverityIcon severity="error" />
          <span class="grow">{{ text.title }}</span>
          <span class="muted small">{{ t('sessions.count', { count }) }}</span>
        </template>
        <p>{{ text.what }}</p>
        <p class="muted">{{ text.repair }}</p>
      </AppDisclosure>
    </div>
  </ReviewFrame>
</template>

<style scoped>
.kinds {
  padding-block: var(--space-1);
}

details + details {
  border-top: 1px solid var(--border);
}
</style>
