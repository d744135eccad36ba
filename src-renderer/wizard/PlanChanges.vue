<script setup lang="ts">
import { Layers } from '@lucide/vue'
import { computed } from 'vue'
import AppButton from '../components/AppButton.vue'
import SplitPane from '../components/SplitPane.vue'
import DiffView from '../diff/DiffView.vue'
import { t } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'
import ChangesFrame from './ChangesFrame.vue'
import PlanSummary from './PlanSummary.vue'
import { useWizard } from './wizard.ts'

const wizard = useWizard()
const open = useOpenSession()

const highRisk = computed(() => wizard.plan.preview?.risk === 'high')
</script>

<template>
  <ChangesFrame
    :wide="!!wizard.sessionPath"
    :action="t(wizard.isChange ? 'wizard.step.applying' : 'wizard.repair')"
    :note="highRisk && !wizard.consented ? t('wizard.needsConsent') : undefined"
    :danger="highRisk"
    :busy="wizard.plan.loading"
  >
    <SplitPane v-if="wizard.sessionPath" name="changes" :sizes="[40, 60]">
      <template #pane0>
        <div class="scroll stack summary">
          <PlanSummary />
          <AppButton class="step-out" :icon="Layers" @click="open.show(open.place ?? open.finding?.places[0])">
            {{ t('wizard.stepOut') }}
          </AppButton>
        </div>
      </template>
      <template #pane1>
        <div class="pane diff"><DiffView /></div>
      </template>
    </SplitPane>
    <PlanSummary v-else />
  </ChangesFrame>
</template>

<style scoped>
.summary {
  padding: clamp(16px, 3vh, 24px) var(--space-4);
}

.step-out {
  align-self: flex-start;
}

.diff {
  background: var(--surface);
}
</style>
