<script setup lang="ts">
import type { LucideIcon } from '@lucide/vue'
import IconDisc from './IconDisc.vue'
import type { Tone } from './tones.ts'

const { tone = 'neutral' } = defineProps<{ title: string; text?: string; icon?: LucideIcon; tone?: Tone }>()
</script>

<template>
  <div class="empty">
    <IconDisc :tone="tone" :icon="icon" />
    <p class="title">{{ title }}</p>
    <p v-if="text" class="text muted">{{ text }}</p>
    <div v-if="$slots.default" class="row actions"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: var(--space-1);
  height: 100%;
  padding: var(--space-5);
  text-align: center;
}

.title {
  margin-top: var(--space-2);
  font-size: var(--text-lg);
  font-weight: 600;
}

.text {
  max-width: 480px;
  text-wrap: balance;
  overflow-wrap: anywhere;
}

.actions {
  margin-top: var(--space-3);
}
</style>
