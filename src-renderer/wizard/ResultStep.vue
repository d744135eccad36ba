<script setup lang="ts">
import { History, RotateCw, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import type { Failure } from '#shared/failures/index.ts'
import type { BatchResult } from '#shared/plans.ts'
import { needsRepair } from '#shared/sessions.ts'
import { useNavigation } from '../app/navigation.ts'
import ReceiptDetails from '../backups/ReceiptDetails.vue'
import { receiptName } from '../backups/receipts.ts'
import { useRestore } from '../backups/restore.ts'
import AppButton from '../components/AppButton.vue'
import AppDisclosure from '../components/AppDisclosure.vue'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import ToneIcon from '../components/ToneIcon.vue'
import type { Tone } from '../components/tones.ts'
import VerdictHeader from '../components/VerdictHeader.vue'
import { failureText, t } from '../i18n.ts'
import { nameOf } from '../sessions/naming.ts'
import { judgeText } from '../sessions/verdicts.ts'
import NextSteps from './NextSteps.vue'
import SkippedList from './SkippedList.vue'
import { useWizard } from './wizard.ts'
import WizardFrame from './WizardFrame.vue'

/** Either the outcomes, or why there are none. */
const { result, failure } = defineProps<{ result?: BatchResult; failure?: Failure }>()

const wizard = useWizard()
const navigation = useNavigation()
const restore = useRestore()

const outcomes = computed(() => result?.outcomes ?? [])
const repaired = computed(() => outcomes.value.filter((outcome) => outcome.status === 'repaired'))
const others = computed(() => outcomes.value.filter((outcome) => 'reason' in outcome))
const standing = computed(() =>
  repaired.value.map(({ receipt }) => receipt).filter(({ id }) => !restore.undone.has(id)),
)
/** A session that is moved and then rewritten has two outcomes. */
const count = computed(() => new Set(repaired.value.map(({ id, path }) => id ?? path)).size)
const leftOut = computed(() => {
  const target = wizard.state?.target
  return target?.kind === 'batch' ? [...new Set(target.sessions).difference(new Set(wizard.batch))] : []
})
const stillBroken = computed(() => repaired.value.filter(({ after }) => after && needsRepair(after.verdict)))

/** Whether the originals are untouched comes first in every ending that is not a success. */
const ending = computed((): { tone: Tone; name: string } => {
  if (failure) return { tone: 'error', name: 'interrupted' }
  if (others.value.some((outcome) => outcome.status === 'failed' && !outcome.originalUntouched)) {
    return { tone: 'error', name: 'touched' }
  }
  if (!repaired.value.length) return { tone: 'warning', name: result!.cancelled ? 'cancelled' : 'untouched' }
  if (!standing.value.length) return { tone: 'info', name: 'undone' }
  if (others.value.length || result!.cancelled) return { tone: 'warning', name: 'partly' }
  if (stillBroken.value.length) return { tone: 'warning', name: 'leftOver' }
  if (!repaired.value.every(({ after }) => after)) return { tone: 'ok', name: 'done' }
  if (wizard.isChange) return { tone: 'ok', name: 'changed' }
  return { tone: 'ok', name: count.value > 1 ? 'verifiedMany' : 'verified' }
})
</script>

<template>
  <WizardFrame>
    <VerdictHeader :tone="ending.tone" :title="t(`wizard.ending.${ending.name}.title`, { count })">
      {{ t(`wizard.ending.${ending.name}.text`, { count }) }}
    </VerdictHeader>
    <AppNotice v-if="failure" tone="error">{{ failureText(failure) }}</AppNotice>
    <SkippedList v-if="others.length" :outcomes="others" :named="outcomes.length > 1" />
    <p v-if="ending.tone === 'error'">
      <AppButton :icon="History" @click="navigation.go('backups')">{{ t('wizard.openBackups') }}</AppButton>
    </p>
    <AppNotice v-if="leftOut.length" tone="info" :title="t('wizard.batch.leftOut', { count: leftOut.length })">
      <CappedList v-slot="{ item }" :items="leftOut" :first="3">
        <p class="truncate">
          {{ nameOf(item) }} <span class="muted">· {{ t(`components.risk.${item.risk}`) }}</span>
        </p>
      </CappedList>
    </AppNotice>
    <template v-if="standing.length">
      <NextSteps :receipts="standing" />
      <section class="card stack">
        <div class="row">
          <h3 class="grow">{{ t('wizard.receipt') }}</h3>
          <span class="muted small">{{ judgeText(standing[0]!.judge) }}</span>
        </div>
        <ReceiptDetails v-if="repaired.length === 1" :receipt="standing[0]!" />
        <CappedList v-else v-slot="{ item }" :items="standing" :first="8">
          <AppDisclosure>
            <template #summary
              ><ToneIcon tone="ok" /><span class="grow truncate">{{ receiptName(item) }}</span></template
            >
            <ReceiptDetails :receipt="item" />
          </AppDisclosure>
        </CappedList>
      </section>
    </template>
    <template v-if="standing.length" #aside>
      <AppButton size="large" :icon="Undo2" @click="restore.ask(standing)">
        {{ t('wizard.undo', { count: standing.length }) }}
      </AppButton>
    </template>
    <template v-if="!repaired.length" #other>
      <AppButton size="large" @click="wizard.leave">{{ t('components.close') }}</AppButton>
    </template>
    <template #main>
      <AppButton v-if="repaired.length" size="large" variant="primary" @click="wizard.leave">{{
        t('wizard.done')
      }}</AppButton>
      <AppButton v-else size="large" variant="primary" :icon="RotateCw" @click="wizard.showChanges">
        {{ t('components.retry') }}
      </AppButton>
    </template>
  </WizardFrame>
</template>
