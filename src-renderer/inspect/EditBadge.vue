<script setup lang="ts">
import { ArrowUpDown, Minus, Pencil, Sparkles } from '@lucide/vue'
import type { RowChange } from '#shared/views.ts'
import AppBadge from '../components/AppBadge.vue'
import { t } from '../i18n.ts'

defineProps<{ edit: RowChange['kind'] }>()

const LOOKS = {
  inserted: { tone: 'invented', icon: Sparkles },
  changed: { tone: 'warning', icon: Pencil },
  moved: { tone: 'info', icon: ArrowUpDown },
  left: { tone: 'info', icon: ArrowUpDown },
  removed: { tone: 'error', icon: Minus },
} as const
</script>

<template>
  <AppBadge v-bind="LOOKS[edit]">{{ t(`inspect.edit.${edit}`) }}</AppBadge>
</template>
