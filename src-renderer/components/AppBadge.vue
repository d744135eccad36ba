<script setup lang="ts">
import type { LucideIcon } from '@lucide/vue'
import type { Tone } from './tones.ts'

const { tone = 'neutral' } = defineProps<{ tone?: Tone; icon?: LucideIcon }>()
</script>

<template>
  <span class="badge" :class="`tone-${tone}`">
    <component :is="icon" v-if="icon" :size="13" />
    <slot />
  </span>
</template>

<style scoped>
.badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: var(--space-1);
  height: 22px;
  padding: 0 var(--space-2);
  border-radius: 11px;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: var(--text-sm);
  font-weight: 500;
  white-space: nowrap;
}
</style>
