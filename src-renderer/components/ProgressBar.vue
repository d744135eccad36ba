<script setup lang="ts">
import { ProgressIndicator, ProgressRoot } from 'reka-ui'

defineProps<{ label: string; done: number; total: number }>()
</script>

<template>
  <ProgressRoot class="track" :model-value="Math.min(done, total)" :max="total" :aria-label="label">
    <ProgressIndicator class="bar" :style="{ scale: `${done / total} 1` }" />
  </ProgressRoot>
</template>

<style scoped>
.track {
  flex: none;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--border);
}

.bar {
  height: 100%;
  background: var(--accent-fill);
  transform-origin: left;
  transition: scale 150ms linear;
}
</style>
