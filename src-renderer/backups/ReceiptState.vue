<script setup lang="ts">
import { BadgeCheck, Check, Hourglass, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import type { Receipt } from '#shared/plans.ts'
import AppBadge from '../components/AppBadge.vue'
import { t } from '../i18n.ts'

const { receipt } = defineProps<{ receipt: Receipt }>()

const LOOKS = {
  undone: { tone: 'neutral', icon: Undo2 },
  pending: { tone: 'warning', icon: Hourglass },
  confirmed: { tone: 'ok', icon: BadgeCheck },
  applied: { tone: 'info', icon: Check },
} as const

const state = computed(() => {
  if (receipt.state === 'undone') return 'undone'
  if (receipt.pending.length) return 'pending'
  return receipt.confirmedAt ? 'confirmed' : 'applied'
})
</script>

<template>
  <AppBadge v-bind="LOOKS[state]" :title="t(`backups.stateMeans.${state}`)">{{ t(`backups.state.${state}`) }}</AppBadge>
</template>
