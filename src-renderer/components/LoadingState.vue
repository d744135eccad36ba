<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue'
import { t } from '../i18n.ts'

defineProps<{ text?: string }>()
</script>

<template>
  <div class="loading row muted" role="status">
    <LoaderCircle class="spin" :size="18" />
    {{ text ?? t('components.loading') }}
  </div>
</template>

<style scoped>
/* A load that ends within 150 ms is never seen. */
.loading {
  flex: 1;
  justify-content: center;
  height: 100%;
  padding: var(--space-5);
  animation: appear 150ms step-end;
}

@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
