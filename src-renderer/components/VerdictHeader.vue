<script setup lang="ts">
import type { LucideIcon } from '@lucide/vue'
import IconDisc from './IconDisc.vue'
import type { Tone } from './tones.ts'

/** One plain statement, a line under it, and its buttons. */
const { level = 'h2' } = defineProps<{ tone: Tone; icon?: LucideIcon; title: string; level?: 'h1' | 'h2' }>()
</script>

<template>
  <div class="row verdict">
    <IconDisc :tone="tone" :icon="icon" />
    <div class="grow">
      <component :is="level" class="title" tabindex="-1">{{ title }}</component>
      <div class="muted under"><slot /></div>
    </div>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.verdict {
  flex: none;
  gap: var(--space-3);
}

.title {
  font-size: 18px;
}

.under {
  margin-top: 2px;
  font-size: 13px;
  overflow-wrap: anywhere;
}
</style>
