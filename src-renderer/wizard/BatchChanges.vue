<script setup lang="ts">
import { computed } from 'vue'
import { RISKS } from '#shared/findings.ts'
import type { Session } from '#shared/sessions.ts'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import RiskBadge from '../components/RiskBadge.vue'
import { t } from '../i18n.ts'
import { nameOf } from '../sessions/naming.ts'
import { reasonOf } from '../sessions/verdicts.ts'
import { useOpener } from '../start/opener.ts'
import ChangesFrame from './ChangesFrame.vue'
import { useWizard } from './wizard.ts'

const { sessions } = defineProps<{ sessions: Session[] }>()
const wizard = useWizard()
const opener = useOpener()

const groups = computed(() =>
  RISKS.map((risk) => ({ risk, members: sessions.filter((session) => (session.risk ?? 'low') === risk) })).filter(
    ({ members }) => members.length,
  ),
)
</script>

<template>
  <ChangesFrame
    :action="wizard.batch.length ? t('wizard.batch.repair', { count: wizard.batch.length }) : t('wizard.repair')"
    :note="wizard.batch.length ? undefined : t('wizard.batch.noneChosen')"
  >
    <h2 tabindex="-1">{{ t('wizard.step.changes') }}</h2>
    <AppNotice tone="ok">{{ t('wizard.batch.promise') }}</AppNotice>
    <section v-for="{ risk, members } in groups" :key="risk" class="card stack">
      <div>
        <div class="row">
          <label v-if="risk === 'medium'" class="row grow">
            <input v-model="wizard.batchRisk" type="checkbox" true-value="medium" false-value="low" />
            <h3>
              {{ t(`wizard.batch.${groups[0]?.risk === 'low' ? 'medium' : 'onlyMedium'}`, { count: members.length }) }}
            </h3>
          </label>
          <h3 v-else class="grow">{{ t(`wizard.batch.${risk}`, { count: members.length }) }}</h3>
          <RiskBadge :risk="risk" />
        </div>
        <p class="muted">{{ t(`components.riskMeans.${risk}`) }}</p>
      </div>
      <CappedList v-slot="{ item }" :items="members" :first="3">
        <div class="member">
          <button class="link truncate" @click="opener.showSession(item.path, 'findings')">{{ nameOf(item) }}</button>
          <span class="truncate muted">{{ reasonOf(item) }}</span>
        </div>
      </CappedList>
    </section>
  </ChangesFrame>
</template>

<style scoped>
h2 {
  font-size: var(--text-xl);
}

.member {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-4);
  font-size: 13px;
  line-height: 24px;
}
</style>
