<script setup lang="ts">
import { call } from '../bridge.ts'
import AppNotice from '../components/AppNotice.vue'
import { useLoad } from '../components/load.ts'
import { failureText, t } from '../i18n.ts'
import CopyableText from './CopyableText.vue'

const { value: yaml, failure } = useLoad(
  () => true,
  () => call('mcpConfig'),
)
</script>

<template>
  <AppNotice v-if="failure" tone="warning">{{ failureText(failure) }}</AppNotice>
  <div v-else-if="yaml" class="card stack">
    <p>{{ t('tools.agents.how') }}</p>
    <CopyableText :text="yaml" />
    <p class="muted small">{{ t('tools.agents.privacy') }}</p>
  </div>
</template>
