<script setup lang="ts">
import { computed } from 'vue'
import type { Settings } from '#shared/contract/desktop.ts'
import { useSettings } from '../app/settings.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import SegmentedControl from '../components/SegmentedControl.vue'
import { t } from '../i18n.ts'
import AgentSetting from '../tools/AgentSetting.vue'
import RefereeSetting from './RefereeSetting.vue'
import SettingRow from './SettingRow.vue'

const settings = useSettings()

/** Each language is named in itself, for someone who cannot read the current one. */
const languages = computed((): { id: Settings['language']; label: string }[] => [
  { id: 'system', label: t('settings.system') },
  { id: 'zh-CN', label: '简体中文' },
  { id: 'en', label: 'English' },
])
const themes = computed(() => (['system', 'light', 'dark'] as const).map((id) => ({ id, label: t(`settings.${id}`) })))
</script>

<template>
  <div class="pane">
    <div class="scroll">
      <div class="page">
        <h1>{{ t('app.settings') }}</h1>
        <section class="card stack">
          <SettingRow :title="t('settings.language')">
            <SegmentedControl
              :label="t('settings.language')"
              :options="languages"
              :model-value="settings.values.language"
              @update:model-value="settings.save({ language: $event })"
            />
          </SettingRow>
          <SettingRow :title="t('settings.theme')">
            <SegmentedControl
              :label="t('settings.theme')"
              :options="themes"
              :model-value="settings.values.theme"
              @update:model-value="settings.save({ theme: $event })"
            />
          </SettingRow>
        </section>
        <RefereeSetting />
        <SettingRow class="card" :title="t('settings.card.title')" :text="t('settings.card.text')">
          <AppButton @click="call('showHealthCard', { visible: true })">{{ t('settings.card.show') }}</AppButton>
          <AppButton variant="ghost" @click="call('showHealthCard', { visible: false })">{{
            t('settings.card.hide')
          }}</AppButton>
        </SettingRow>
        <AgentSetting />
        <p class="muted small">
          {{ t('app.name') }} {{ settings.startup.version }} · {{ t('start.promise.offline.text') }}
        </p>
      </div>
    </div>
  </div>
</template>
