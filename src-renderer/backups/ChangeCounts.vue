<script setup lang="ts">
import type { ChangeCounts } from '#shared/plans.ts'
import AppBadge from '../components/AppBadge.vue'
import type { Tone } from '../components/tones.ts'
import { t } from '../i18n.ts'

defineProps<{ changes: ChangeCounts }>()

const TONES: Record<keyof ChangeCounts, Tone> = {
  inserted: 'invented',
  removed: 'error',
  changed: 'info',
  moved: 'info',
  renumbered: 'neutral',
}
</script>

<template>
  <div v-if="Object.values(changes).some(Boolean)" class="row wrap">
    <template v-for="(tone, kind) in TONES" :key="kind">
      <AppBadge v-if="changes[kind]" :tone="tone">{{ t(`backups.change.${kind}`, { count: changes[kind] }) }}</AppBadge>
    </template>
  </div>
  <slot v-else />
</template>
