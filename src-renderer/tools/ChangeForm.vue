<script setup lang="ts">
import type { Transform } from '#shared/plans.ts'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useTools } from './tools.ts'

/** Without `ready` the form is not complete. `change` is asked only when it is sent. */
const { ready, change } = defineProps<{ ready: boolean; change: () => Transform }>()
const tools = useTools()
</script>

<template>
  <form class="card stack" @submit.prevent="ready && tools.review(change())">
    <slot />
    <div class="row wrap">
      <AppButton type="submit" variant="primary" :disabled="!ready">{{ t('tools.review') }}</AppButton>
      <slot name="also" />
      <span class="muted small">{{ t('tools.reviewHint') }}</span>
    </div>
  </form>
</template>
