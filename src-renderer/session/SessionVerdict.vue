<script setup lang="ts">
import { BookOpenText, Wrench } from '@lucide/vue'
import { computed } from 'vue'
import { needsRepair, type Session } from '#shared/sessions.ts'
import AppButton from '../components/AppButton.vue'
import VerdictHeader from '../components/VerdictHeader.vue'
import { t } from '../i18n.ts'
import { judgeText, VERDICT_LOOKS } from '../sessions/verdicts.ts'
import { useWizard } from '../wizard/wizard.ts'
import { useOpenSession } from './open-session.ts'

const { session } = defineProps<{ session: Session }>()

const open = useOpenSession()
const wizard = useWizard()

const headline = computed(() =>
  session.verdict === 'repairable' && session.risk === 'high' ? 'withLoss' : session.verdict,
)

const inWizard = computed(() => wizard.underWay && wizard.sessionPath === session.path)
</script>

<template>
  <VerdictHeader v-bind="VERDICT_LOOKS[session.verdict]" :title="t(`session.headline.${headline}`)">
    <template v-if="needsRepair(session.verdict) && session.opens !== null">
      {{ t(session.opens ? 'session.opens' : 'session.refused') }} ·
    </template>
    {{ session.opens === null ? t(`sessions.means.${session.verdict}`) : judgeText(session.judge) }}
    <template #actions>
      <AppButton v-if="inWizard" size="large" variant="primary" :icon="Wrench" @click="wizard.resume">
        {{ t('wizard.resume') }}
      </AppButton>
      <AppButton
        v-else-if="session.verdict === 'repairable' || open.preview?.risk"
        size="large"
        variant="primary"
        :icon="Wrench"
        @click="wizard.startSession(session)"
      >
        {{ t('session.repairIt') }}
      </AppButton>
      <AppButton v-else-if="session.turns" size="large" :icon="BookOpenText" @click="open.tab = 'transcript'">
        {{ t('session.read') }}
      </AppButton>
    </template>
  </VerdictHeader>
</template>
