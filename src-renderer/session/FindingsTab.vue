<script setup lang="ts">
import EmptyState from '../components/EmptyState.vue'
import ErrorState from '../components/ErrorState.vue'
import SplitPane from '../components/SplitPane.vue'
import DiffView from '../diff/DiffView.vue'
import { t } from '../i18n.ts'
import { VERDICT_LOOKS } from '../sessions/verdicts.ts'
import FindingTool from '../tools/FindingTool.vue'
import FindingCard from './FindingCard.vue'
import NoPlan from './NoPlan.vue'
import { useOpenSession } from './open-session.ts'

const open = useOpenSession()
</script>

<template>
  <SplitPane v-if="open.finding" name="findings" :sizes="[40, 60]">
    <template #pane0>
      <ul class="plain-list scroll stack findings">
        <FindingCard
          v-for="finding in open.findings"
          :key="finding.id"
          v-model:options="open.options"
          :finding="finding"
          :expanded="finding.id === open.finding.id"
          @pick="((open.finding = finding), (open.place = finding.places[0]))"
          @show="open.show"
        >
          <template #action><FindingTool :finding="finding" /></template>
        </FindingCard>
      </ul>
    </template>
    <template #pane1>
      <ErrorState v-if="open.planFailure" :failure="open.planFailure" :retry="open.replan" />
      <NoPlan v-else-if="open.session?.failure" :failure="open.session.failure" />
      <DiffView v-else :finding-id="open.finding.id" />
    </template>
  </SplitPane>
  <NoPlan v-else-if="open.session?.failure" :failure="open.session.failure" />
  <EmptyState
    v-else-if="open.session?.verdict === 'empty'"
    v-bind="VERDICT_LOOKS.empty"
    :title="t('sessions.means.empty')"
  />
  <EmptyState v-else tone="ok" :title="t('session.nothingFound')" :text="t('session.nothingFoundHint')" />
</template>

<style scoped>
.findings {
  gap: var(--space-2);
  padding: var(--space-3);
  background: var(--bg);
}
</style>
