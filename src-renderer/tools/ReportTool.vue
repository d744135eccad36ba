<script setup lang="ts">
import { Download } from '@lucide/vue'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import { language, t } from '../i18n.ts'
import CopyableText from './CopyableText.vue'
import SaveOutcome from './SaveOutcome.vue'
import { useSaving } from './saving.ts'
import { useLogLoad, useTools } from './tools.ts'

const tools = useTools()
const { value: report, failure, reload } = useLogLoad((path) => call('bugReport', { path, language: language() }))
const { busy, outcome, start } = useSaving(() =>
  call('saveExport', { path: tools.session.path, language: language(), format: 'report', redact: true }),
)
</script>

<template>
  <SaveOutcome :outcome="outcome" />
  <ErrorState v-if="failure" :failure="failure" :retry="reload" />
  <LoadingState v-else-if="!report" />
  <div v-else class="card stack">
    <CopyableText :text="report">
      <AppButton :icon="Download" :busy="busy" @click="start">{{ t('tools.save') }}</AppButton>
    </CopyableText>
  </div>
</template>
