<script setup lang="ts">
import { computed } from 'vue'
import ChangeCounts from '../backups/ChangeCounts.vue'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import RiskBadge from '../components/RiskBadge.vue'
import { findingText, t } from '../i18n.ts'
import { repairText } from '../session/choices.ts'
import FindingPlaces from '../session/FindingPlaces.vue'
import HighRiskConsent from './HighRiskConsent.vue'
import QuitGuide from './QuitGuide.vue'
import { refusalText } from './refusal.ts'
import { useWizard } from './wizard.ts'

const wizard = useWizard()

const preview = computed(() => wizard.plan.preview)
const repairs = computed(() => preview.value?.findings.filter(({ id }) => preview.value!.repairs.includes(id)) ?? [])
const left = computed(() => preview.value?.findings.filter(({ id }) => preview.value!.remaining.includes(id)) ?? [])
const promise = computed(() => {
  if (!wizard.sessionPath) return 'store'
  return wizard.options.transform?.kind === 'copy' ? 'copy' : 'backup'
})
</script>

<template>
  <h2 tabindex="-1">{{ t('wizard.step.changes') }}</h2>
  <ErrorState v-if="wizard.plan.failure" :failure="wizard.plan.failure" :retry="wizard.replan" />
  <LoadingState v-else-if="!preview" :text="t('wizard.simulating')" />
  <template v-else>
    <AppNotice v-if="preview.blockedBy" role="alert" tone="warning" :title="t('wizard.blocked')">
      <p>{{ refusalText(preview.blockedBy) }}</p>
      <QuitGuide :reason="preview.blockedBy" />
      <p>
        <AppButton :busy="wizard.plan.loading" @click="wizard.replan">{{ t('sessions.rescan') }}</AppButton>
      </p>
    </AppNotice>
    <AppNotice v-if="!preview.risk" tone="info" :title="t('wizard.noChange')">{{ t('wizard.noChangeHint') }}</AppNotice>
    <AppNotice
      v-else-if="!preview.publishable || left.length"
      :tone="preview.publishable ? 'warning' : 'error'"
      :title="t(preview.publishable ? 'wizard.leftOver' : 'wizard.notPublishable')"
    >
      <p v-for="finding in left" :key="finding.id">{{ findingText(finding).title }}</p>
    </AppNotice>
    <HighRiskConsent v-if="preview.risk === 'high' && preview.publishable" :preview="preview" :repairs="repairs" />
    <AppNotice v-if="preview.risk && preview.publishable" tone="ok">
      {{ t(`wizard.${promise}Promise`) }}
    </AppNotice>
    <div v-if="repairs.length" class="card stack">
      <CappedList v-slot="{ item: finding }" class="stack" :items="repairs" :first="12">
        <div class="row repair">
          <h3 class="grow">{{ findingText(finding).title }}</h3>
          <RiskBadge v-if="finding.risk" :risk="finding.risk" />
        </div>
        <p class="muted">{{ repairText(finding, wizard.options) }}</p>
        <template v-if="!wizard.sessionPath">
          <FindingPlaces :places="finding.places" />
          <p class="muted small detail">{{ findingText(finding).detail }}</p>
        </template>
      </CappedList>
      <ChangeCounts :changes="preview.changes" />
    </div>
  </template>
</template>

<style scoped>
h2 {
  font-size: var(--text-xl);
}

.repair {
  margin-bottom: var(--space-1);
}

.detail {
  overflow-wrap: anywhere;
}
</style>
