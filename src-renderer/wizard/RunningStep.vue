<script setup lang="ts">
import { computed } from 'vue'
import type { Progress } from '#shared/plans.ts'
import AppButton from '../components/AppButton.vue'
import ProgressBar from '../components/ProgressBar.vue'
import { formatCount, t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import { nameOf } from '../sessions/naming.ts'
import { useWizard } from './wizard.ts'
import WizardFrame from './WizardFrame.vue'

const { progress } = defineProps<{ progress?: Progress; cancelling: boolean }>()

const STEPS: Progress['step'][] = ['planning', 'backing-up', 'writing', 'verifying', 'publishing', 'rescanning']

const wizard = useWizard()
const library = useLibrary()

const step = computed(() => progress?.step ?? 'planning')
const many = computed(() => !!progress && progress.total > 1)
const count = computed(() => (many.value ? progress! : { done: STEPS.indexOf(step.value), total: STEPS.length }))
const tooLate = computed(() => !many.value && STEPS.indexOf(step.value) >= STEPS.indexOf('publishing'))
</script>

<template>
  <WizardFrame wide :note="t(many ? 'wizard.cancelBatchNote' : 'wizard.cancelNote')">
    <div class="stack running">
      <div class="row">
        <h2 class="grow" tabindex="-1">{{ t(cancelling ? 'wizard.cancelling' : 'wizard.running') }}</h2>
        <span v-if="many" class="muted numeric">{{ formatCount(count.done) }} / {{ formatCount(count.total) }}</span>
      </div>
      <ProgressBar :label="t('wizard.running')" :done="count.done" :total="count.total" />
      <div>
        <p :role="many ? undefined : 'status'">{{ t(`wizard.progress.${step}`) }}</p>
        <p class="truncate muted small item">{{ progress && nameOf(library.diagnosed(progress.path) ?? progress) }}</p>
      </div>
    </div>
    <template #main>
      <AppButton size="large" :disabled="cancelling || tooLate" @click="wizard.cancel">{{
        t('wizard.stop')
      }}</AppButton>
    </template>
  </WizardFrame>
</template>

<style scoped>
.running {
  width: 520px;
  margin: auto;
}

h2 {
  font-size: var(--text-xl);
}

.item {
  min-height: 1lh;
}
</style>
