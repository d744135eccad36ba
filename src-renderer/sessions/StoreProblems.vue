<script setup lang="ts">
import { computed } from 'vue'
import { isError } from '#shared/findings.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import { findingText, t } from '../i18n.ts'
import { useWizard } from '../wizard/wizard.ts'
import { useLibrary } from './library.ts'

const library = useLibrary()
const wizard = useWizard()

const errors = computed(() => library.storeFindings.filter(isError))
const named = computed(() => (errors.value.length ? errors.value : library.storeFindings))
const titles = computed(() => [...new Set(named.value.map((finding) => findingText(finding).title))].join(' · '))
</script>

<template>
  <AppNotice
    v-if="named.length"
    class="problems"
    :tone="errors.length ? 'error' : 'info'"
    :title="t(errors.length ? 'sessions.storeProblems' : 'sessions.storeAdvice', { count: named.length })"
  >
    <p class="truncate small" :title="titles">{{ titles }}</p>
    <template #actions>
      <AppButton @click="wizard.startStore(library.location!.root!)">
        {{ t(errors.some(({ risk }) => risk) ? 'sessions.repairStore' : 'sessions.reviewStore') }}
      </AppButton>
    </template>
  </AppNotice>
</template>

<style scoped>
.problems.notice {
  padding-block: var(--space-2);
}
</style>
