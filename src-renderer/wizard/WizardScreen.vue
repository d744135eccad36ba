<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../i18n.ts'
import { nameOf } from '../sessions/naming.ts'
import BatchChanges from './BatchChanges.vue'
import BatchReview from './BatchReview.vue'
import PlanChanges from './PlanChanges.vue'
import PlanReview from './PlanReview.vue'
import ResultStep from './ResultStep.vue'
import RunningStep from './RunningStep.vue'
import { useWizard } from './wizard.ts'
import WizardSteps from './WizardSteps.vue'

const wizard = useWizard()
const state = computed(() => wizard.state)

const title = computed(() => {
  const { target } = state.value!
  if (target.kind === 'store') return t('wizard.title.store')
  if (target.kind === 'batch') return t('wizard.title.batch', { count: target.sessions.length })
  return t(wizard.isChange ? 'wizard.title.change' : 'wizard.title.session', { title: nameOf(target.session) })
})
</script>

<template>
  <div v-if="state" class="pane">
    <div class="toolbar heading">
      <h1 class="grow truncate" :title="title">{{ title }}</h1>
      <WizardSteps :state="state" :is-change="wizard.isChange" />
    </div>
    <RunningStep v-if="state.step === 'running'" :progress="state.progress" :cancelling="state.cancelling" />
    <ResultStep v-else-if="state.step === 'result'" :result="state.result" />
    <ResultStep v-else-if="state.step === 'failed'" :failure="state.failure" />
    <component
      :is="state.step === 'review' ? BatchReview : BatchChanges"
      v-else-if="state.target.kind === 'batch'"
      :sessions="state.target.sessions"
    />
    <component :is="state.step === 'review' ? PlanReview : PlanChanges" v-else />
  </div>
</template>

<style scoped>
.heading {
  gap: var(--space-5);
  height: 50px;
}

h1 {
  font-size: 15px;
}
</style>
