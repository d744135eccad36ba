<script setup lang="ts">
import { ShieldAlert, ShieldCheck, ShieldHalf } from '@lucide/vue'
import type { Risk } from '#shared/findings.ts'
import { t } from '../i18n.ts'
import AppBadge from './AppBadge.vue'

defineProps<{ risk: Risk }>()

const LOOKS = {
  low: { tone: 'ok', icon: ShieldCheck },
  medium: { tone: 'warning', icon: ShieldHalf },
  high: { tone: 'error', icon: ShieldAlert },
} as const
</script>

<template>
  <AppBadge v-bind="LOOKS[risk]" :title="t(`components.riskMeans.${risk}`)">{{
    t(`components.risk.${risk}`)
  }}</AppBadge>
</template>
