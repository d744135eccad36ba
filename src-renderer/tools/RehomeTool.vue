<script setup lang="ts">
import { FolderOpen } from '@lucide/vue'
import { computed, ref } from 'vue'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import FormField from './FormField.vue'
import { useTools } from './tools.ts'

const tools = useTools()
const cwd = ref('')
const ready = computed(() => /^([a-z]:)?[\\/]/i.test(cwd.value) && cwd.value !== tools.session.cwd)

async function browse(): Promise<void> {
  cwd.value = (await call('pickPath', { kind: 'project' })) ?? cwd.value
}
</script>

<template>
  <ChangeForm :ready="ready" :change="() => ({ kind: 'rehome', cwd })">
    <FormField
      v-slot="{ id }"
      :label="t('tools.rehome.label')"
      :hint="tools.session.cwd && t('tools.rehome.now', { cwd: tools.session.cwd })"
    >
      <input :id="id" v-model.trim="cwd" class="field grow" spellcheck="false" />
      <AppButton :icon="FolderOpen" @click="browse">{{ t('tools.rehome.browse') }}</AppButton>
    </FormField>
  </ChangeForm>
</template>
