<script setup lang="ts">
import type { Risk } from '#shared/findings.ts'
import type { Verdict } from '#shared/sessions.ts'
import AppBadge from '../components/AppBadge.vue'
import { t } from '../i18n.ts'
import { VERDICT_LOOKS } from './verdicts.ts'

defineProps<{ verdict: Verdict; risk?: Risk }>()
</script>

<template>
  <AppBadge v-bind="VERDICT_LOOKS[verdict]" :title="t(`sessions.means.${verdict}`)">
    {{ t(verdict === 'repairable' && risk === 'high' ? 'sessions.withLoss' : `sessions.verdict.${verdict}`) }}
  </AppBadge>
</template>
