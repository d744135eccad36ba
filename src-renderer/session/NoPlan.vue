<script setup lang="ts">
import { Ban } from '@lucide/vue'
import type { Failure } from '#shared/failures/index.ts'
import EmptyState from '../components/EmptyState.vue'
import { failureText, t } from '../i18n.ts'

defineProps<{ failure: Failure }>()
</script>

<template>
  <EmptyState :icon="Ban" :title="t('session.noPlan')" :text="failureText(failure)" />
</template>
