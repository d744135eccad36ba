<script setup lang="ts">
import type { Finding } from '#shared/findings.ts'
import { t } from '../i18n.ts'
import ToneIcon from './ToneIcon.vue'

defineProps<{ severity: Finding['severity']; size?: number }>()
</script>

<template>
  <ToneIcon
    :tone="severity === 'error' ? 'error' : 'info'"
    :size="size"
    role="img"
    :aria-label="t(`components.severity.${severity}`)"
  />
</template>
