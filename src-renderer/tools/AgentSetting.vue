<script setup lang="ts">
import { ref } from 'vue'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import SettingRow from '../settings/SettingRow.vue'
import AgentConfig from './AgentConfig.vue'

const shown = ref(false)
</script>

<template>
  <SettingRow class="card" :title="t('tools.agents.name')" :text="t('tools.agents.text')">
    <AppButton :aria-expanded="shown" @click="shown = !shown">{{ t('tools.agents.show') }}</AppButton>
  </SettingRow>
  <AgentConfig v-if="shown" />
</template>
