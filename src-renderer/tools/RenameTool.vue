<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { call } from '../bridge.ts'
import AppNotice from '../components/AppNotice.vue'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import { t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import FormField from './FormField.vue'
import { useLogLoad, useTools } from './tools.ts'

const tools = useTools()
const { value: names, failure, reload } = useLogLoad((path) => call('names', { path }))

const called = computed(() =>
  Object.groupBy(names.value?.called ?? [], ({ name }) => (names.value!.declared.includes(name) ? 'live' : 'dead')),
)
const from = ref('')
const to = ref('')

watch(names, () => {
  const { tool, suggestion } = tools.findingsFor('rename')[0]?.params ?? {}
  from.value ||= String(tool ?? called.value.dead?.[0]?.name ?? '')
  to.value ||= String(suggestion ?? '')
})
</script>

<template>
  <ErrorState v-if="failure" :failure="failure" :retry="reload" />
  <LoadingState v-else-if="!names" />
  <AppNotice v-else-if="!names.called.length" tone="info">{{ t('tools.rename.noCalls') }}</AppNotice>
  <ChangeForm v-else :ready="!!from && !!to && from !== to" :change="() => ({ kind: 'rename-tool', from, to })">
    <FormField
      v-slot="{ id }"
      :label="t('tools.rename.from')"
      :hint="called.dead ? undefined : t('tools.rename.allLive')"
    >
      <select :id="id" v-model="from" class="field grow">
        <option value="" disabled>{{ t('tools.rename.choose') }}</option>
        <template v-for="state in ['dead', 'live'] as const" :key="state">
          <optgroup v-if="called[state]" :label="t(`tools.rename.${state}`)">
            <option v-for="{ name, count } in called[state]" :key="name" :value="name">
              {{ t('tools.rename.calls', { name, count }) }}
            </option>
          </optgroup>
        </template>
      </select>
    </FormField>
    <FormField v-slot="{ id }" :label="t('tools.rename.to')" :hint="t('tools.rename.hint')">
      <select :id="id" v-model="to" class="field grow">
        <option value="" disabled>{{ t('tools.rename.choose') }}</option>
        <option v-for="name in names.declared" :key="name" :value="name" :disabled="name === from">{{ name }}</option>
      </select>
    </FormField>
  </ChangeForm>
</template>
