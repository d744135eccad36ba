<script setup lang="ts">
import { Download } from '@lucide/vue'
import { computed, ref } from 'vue'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import SegmentedControl from '../components/SegmentedControl.vue'
import { language, t } from '../i18n.ts'
import SaveOutcome from './SaveOutcome.vue'
import { useSaving } from './saving.ts'
import { useTools } from './tools.ts'

const FORMATS = ['md', 'html', 'jsonl'] as const

const tools = useTools()
const format = ref<(typeof FORMATS)[number]>('md')
const redact = ref(true)
const formats = computed(() => FORMATS.map((id) => ({ id, label: t(`tools.export.format.${id}`) })))

const { busy, outcome, start } = useSaving(() =>
  call('saveExport', { path: tools.session.path, language: language(), format: format.value, redact: redact.value }),
)
</script>

<template>
  <div class="card stack">
    <div class="row"><SegmentedControl v-model="format" :label="t('tools.export.formats')" :options="formats" /></div>
    <p class="muted small">{{ t(`tools.export.holds.${format}`) }}</p>
    <label class="row"><input v-model="redact" type="checkbox" />{{ t('tools.export.redact') }}</label>
    <AppNotice v-if="!redact" tone="warning">{{ t('tools.export.unredacted') }}</AppNotice>
    <div class="row">
      <AppButton variant="primary" :icon="Download" :busy="busy" @click="start">{{ t('tools.save') }}</AppButton>
    </div>
  </div>
  <SaveOutcome :outcome="outcome" />
</template>
