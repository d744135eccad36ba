<script setup lang="ts">
import { Download, FileUp, RotateCw } from '@lucide/vue'
import { ref } from 'vue'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import { useLoad } from '../components/load.ts'
import { failureText, t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import RepackFindings from './RepackFindings.vue'
import SaveOutcome from './SaveOutcome.vue'
import { useSaving } from './saving.ts'
import { useTools } from './tools.ts'

const tools = useTools()
const file = ref<string>()

const {
  value: report,
  failure,
  loading,
  reload,
} = useLoad(
  () => file.value,
  (file) => call('checkRepack', { file, path: tools.session.path }),
)
const saving = useSaving(() => call('saveRepacked', { file: file.value!, path: tools.session.path }))

async function choose(): Promise<void> {
  const picked = await call('pickPath', { kind: 'edited' })
  saving.outcome.value = null
  if (picked === file.value) await reload()
  else file.value = picked ?? file.value
}
</script>

<template>
  <div class="card stack">
    <p v-if="!file">{{ t('tools.repack.how') }}</p>
    <div class="row">
      <AppButton :variant="file ? 'default' : 'primary'" :icon="FileUp" @click="choose">
        {{ t('tools.repack.choose') }}
      </AppButton>
      <template v-if="file">
        <span class="grow truncate mono" :title="file">{{ file }}</span>
        <AppButton :icon="RotateCw" :busy="loading" @click="reload">{{ t('tools.repack.again') }}</AppButton>
      </template>
    </div>
  </div>
  <SaveOutcome :outcome="failure ?? null" />
  <ChangeForm
    v-if="report"
    :ready="!loading && report.publishable && !report.refusal"
    :change="() => report!.transform"
  >
    <AppNotice v-if="report.refusal" tone="warning">{{ failureText(report.refusal) }}</AppNotice>
    <RepackFindings :report="report" />
    <template #also>
      <AppButton :icon="Download" :busy="saving.busy.value" :disabled="!report.publishable" @click="saving.start">
        {{ t('tools.repack.save') }}
      </AppButton>
    </template>
  </ChangeForm>
  <SaveOutcome :outcome="saving.outcome.value" />
</template>
