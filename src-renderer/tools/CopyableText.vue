<script setup lang="ts">
import { Copy } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'

defineProps<{ text: string }>()
const toasts = useToasts()
</script>

<template>
  <div class="row">
    <AppButton variant="primary" :icon="Copy" @click="toasts.copy(text)">{{ t('tools.copy') }}</AppButton>
    <slot />
  </div>
  <pre class="code">{{ text }}</pre>
</template>
