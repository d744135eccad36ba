<script setup lang="ts">
import AppNotice from '../components/AppNotice.vue'
import { t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import { useTools } from './tools.ts'

const tools = useTools()
</script>

<template>
  <ChangeForm v-if="tools.session.formatVersion === 0" ready :change="() => ({ kind: 'legacy-reader' })" />
  <AppNotice v-else tone="info">{{ t('tools.legacy.onlyV0', { version: tools.session.formatVersion }) }}</AppNotice>
</template>
