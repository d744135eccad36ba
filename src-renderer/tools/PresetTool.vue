<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { call } from '../bridge.ts'
import { formatList, t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import FormField from './FormField.vue'
import { useLogLoad } from './tools.ts'

const { value: names } = useLogLoad((path) => call('names', { path }))
const known = computed(() => names.value?.presets ?? [])
const hint = computed(() =>
  known.value.length ? t('tools.preset.known', { presets: formatList(known.value) }) : t('tools.preset.unknown'),
)
const preset = ref('')
const list = useId()
</script>

<template>
  <ChangeForm :ready="!!preset" :change="() => ({ kind: 'replace-preset', preset })">
    <FormField v-slot="{ id }" :label="t('tools.preset.label')" :hint="hint">
      <input :id="id" v-model.trim="preset" class="field grow" :list="list" spellcheck="false" />
      <datalist :id="list"><option v-for="name in known" :key="name" :value="name" /></datalist>
    </FormField>
  </ChangeForm>
</template>
