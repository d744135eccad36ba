<script setup lang="ts">
import { X } from '@lucide/vue'
import { t } from '../i18n.ts'
import AppButton from './AppButton.vue'
import ToneIcon from './ToneIcon.vue'
import { useToasts } from './toasts.ts'

const toasts = useToasts()
</script>

<template>
  <div class="host" aria-live="polite">
    <div v-if="toasts.current" class="popup row toast">
      <ToneIcon :tone="toasts.current.tone" />
      <span class="grow">{{ toasts.current.text }}</span>
      <AppButton variant="ghost" size="small" :icon="X" :label="t('components.close')" @click="toasts.dismiss" />
    </div>
  </div>
</template>

<style scoped>
.host {
  position: fixed;
  z-index: 40;
  bottom: 76px;
  left: 50%;
  translate: -50%;
}

.toast {
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  overflow-wrap: anywhere;
}
</style>
