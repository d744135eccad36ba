<script setup lang="ts">
import { FolderOpen } from '@lucide/vue'
import { useTemplateRef, watch } from 'vue'
import type { Failure } from '#shared/failures/index.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import { failureText, formatSize, t } from '../i18n.ts'
import type { Saved } from './saving.ts'

defineProps<{ outcome: Saved | Failure | null }>()

// In a small window it appears below the fold.
const box = useTemplateRef('box')
watch(box, (shown) => shown?.scrollIntoView({ block: 'nearest' }))
</script>

<template>
  <div v-if="outcome" ref="box" class="outcome">
    <AppNotice v-if="'code' in outcome" role="alert" tone="error">{{ failureText(outcome) }}</AppNotice>
    <AppNotice v-else role="status" tone="ok" :title="t('tools.saved', { size: formatSize(outcome.bytes) })">
      <p class="mono">{{ outcome.path }}</p>
      <p v-if="outcome.redactions">{{ t('tools.redactions', { count: outcome.redactions }) }}</p>
      <template #actions>
        <AppButton :icon="FolderOpen" @click="call('reveal', { path: outcome.path })">{{ t('app.reveal') }}</AppButton>
      </template>
    </AppNotice>
  </div>
</template>

<style scoped>
.outcome {
  overflow-wrap: anywhere;
  scroll-margin: var(--space-3);
}
</style>
