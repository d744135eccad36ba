<script setup lang="ts">
import { computed } from 'vue'
import { AMBER_FROM, occupancyLevel, RED_FROM, type Occupancy } from '#shared/health.ts'

const { occupancy } = defineProps<{ occupancy: Occupancy }>()
const measured = computed(() => (occupancy.state === 'measured' ? occupancy : undefined))
</script>

<template>
  <div class="track" aria-hidden="true">
    <div
      v-if="measured"
      class="fill"
      :class="[`tone-${occupancyLevel(measured.ratio)}`, { stale: measured.stale }]"
      :style="{ width: `${Math.min(measured.ratio, 1) * 100}%` }"
    />
    <div v-for="mark in [AMBER_FROM, RED_FROM]" :key="mark" class="mark" :style="{ left: `${mark * 100}%` }" />
  </div>
</template>

<style scoped>
.track {
  position: relative;
  flex: none;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--border);
}

.fill {
  height: 100%;
  background: var(--tone);
  transition: width 300ms;
}

.stale {
  opacity: 0.6;
}

.mark {
  position: absolute;
  inset-block: 0;
  width: 2px;
  background: var(--surface);
}
</style>
