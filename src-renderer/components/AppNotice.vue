<script setup lang="ts">
import ToneIcon from './ToneIcon.vue'
import type { Tone } from './tones.ts'

defineProps<{ tone: Tone; title?: string }>()
</script>

<template>
  <div class="notice" :class="`tone-${tone}`">
    <ToneIcon class="icon" :tone="tone" :size="18" />
    <div class="stack grow body">
      <strong v-if="title">{{ title }}</strong>
      <slot />
    </div>
    <div v-if="$slots.actions" class="row actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  flex: none;
  gap: 10px;
  padding: var(--space-3) var(--space-4);
  border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
  border-radius: 10px;
  background: var(--tone-soft);
}

.icon {
  margin-top: 2px;
}

.body {
  gap: var(--space-1);
  overflow-wrap: anywhere;
}

strong {
  font-weight: 600;
}

.actions {
  flex: none;
  align-self: center;
}
</style>
