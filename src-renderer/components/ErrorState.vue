<script setup lang="ts">
import { RotateCw } from '@lucide/vue'
import type { Failure } from '#shared/failures/index.ts'
import { failureText, t } from '../i18n.ts'
import AppButton from './AppButton.vue'
import EmptyState from './EmptyState.vue'

defineProps<{ failure: Failure; retry?: () => unknown }>()
</script>

<template>
  <EmptyState role="alert" tone="error" :title="t('components.failed')" :text="failureText(failure)">
    <AppButton v-if="retry" :icon="RotateCw" @click="retry()">{{ t('components.retry') }}</AppButton>
  </EmptyState>
</template>
