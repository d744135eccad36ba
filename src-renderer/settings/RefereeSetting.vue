<script setup lang="ts">
import { computed, watch } from 'vue'
import { useSettings } from '../app/settings.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { useLoad } from '../components/load.ts'
import { useToasts } from '../components/toasts.ts'
import { failureText, t } from '../i18n.ts'
import { useOpener } from '../start/opener.ts'
import SettingRow from './SettingRow.vue'

const settings = useSettings()
const opener = useOpener()
const toasts = useToasts()

const { value: installs, failure } = useLoad(
  () => settings.values.refereePath,
  () => call('findInstalls'),
)

const found = computed(() => {
  if (failure.value) return failureText(failure.value)
  return installs.value ? t('settings.referee.found', { count: installs.value.length }) : t('start.searching')
})

const choices = computed(() => {
  const { refereePath } = settings.values
  const listed = (installs.value ?? []).map(({ path, version, kind }) => ({
    path,
    name: `DSH ${version} · ${t(`settings.referee.kind.${kind}`)}`,
  }))
  if (refereePath && !listed.some(({ path }) => path === refereePath)) {
    listed.push({ path: refereePath, name: t('settings.referee.kind.chosen') })
  }
  return [
    { id: 'auto', name: t('settings.referee.auto'), note: found.value, sets: { useReferee: true, refereePath: null } },
    ...listed.map(({ path, name }) => ({ id: path, name, note: path, sets: { useReferee: true, refereePath: path } })),
    { id: 'off', name: t('settings.referee.off'), note: t('settings.referee.offNote'), sets: { useReferee: false } },
  ]
})

const chosen = computed(() => (settings.values.useReferee ? (settings.values.refereePath ?? 'auto') : 'off'))
watch(chosen, () => {
  toasts.dismiss()
  return opener.rescan()
})
</script>

<template>
  <section class="card stack">
    <SettingRow :title="t('settings.referee.title')" :text="t('settings.referee.text')">
      <AppButton @click="settings.pickReferee">{{ t('settings.referee.pick') }}</AppButton>
    </SettingRow>
    <fieldset class="stack" :aria-label="t('settings.referee.title')">
      <label v-for="{ id, name, note, sets } in choices" :key="id" class="row choice">
        <input type="radio" name="referee" :checked="id === chosen" @change="settings.save(sets)" />
        <span class="grow">
          {{ name }}
          <span class="muted small note">{{ note }}</span>
        </span>
      </label>
    </fieldset>
  </section>
</template>

<style scoped>
.choice {
  gap: var(--space-3);
}

.note {
  display: block;
  overflow-wrap: anywhere;
}
</style>
