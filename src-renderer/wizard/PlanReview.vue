<script setup lang="ts">
import { computed, ref } from 'vue'
import { errorsFirst, isError, type Finding, type Place } from '#shared/findings.ts'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import { findingText, t } from '../i18n.ts'
import FindingCard from '../session/FindingCard.vue'
import { useOpenSession } from '../session/open-session.ts'
import ReviewFrame from './ReviewFrame.vue'
import { useWizard } from './wizard.ts'

const wizard = useWizard()
const open = useOpenSession()

const findings = computed(() => wizard.plan.preview?.findings.toSorted(errorsFirst) ?? [])
const errors = computed(() => findings.value.filter(isError).length)

/** Until the user opens or folds one (null), only a finding that offers a choice is open. */
const picked = ref<string | null>()
const expanded = computed(() =>
  picked.value === undefined ? findings.value.find(({ choices }) => choices)?.id : picked.value,
)

const title = computed(() => {
  const { transform } = wizard.options
  if (transform) return t(`wizard.transform.${transform.kind}`, transform)
  return errors.value ? t('wizard.found', { count: errors.value }) : t('wizard.step.review')
})

function stepOut(finding: Finding, place: Place): void {
  open.finding = finding
  open.show(place)
}
</script>

<template>
  <ReviewFrame :title="title" :lead="t(wizard.isChange ? 'wizard.changeLead' : 'wizard.reviewLead')">
    <ErrorState v-if="wizard.plan.failure" :failure="wizard.plan.failure" :retry="wizard.replan" />
    <LoadingState v-else-if="!wizard.plan.preview" :text="t('wizard.simulating')" />
    <ul v-else class="plain-list stack">
      <FindingCard
        v-for="finding in findings"
        :key="finding.id"
        v-model:options="wizard.options"
        :finding="finding"
        :expanded="finding.id === expanded"
        @pick="picked = finding.id === expanded ? null : finding.id"
        @show="stepOut(finding, $event)"
      >
        <p class="muted what">{{ findingText(finding).what }}</p>
      </FindingCard>
    </ul>
  </ReviewFrame>
</template>

<style scoped>
.what {
  margin: -6px 36px var(--space-3) 38px;
}
</style>
