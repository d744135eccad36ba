<script setup lang="ts">
import { formatRatio, HEALTH_TEXTS, occupancyLevel, type Occupancy } from '#shared/health.ts'
import { say } from './wording.ts'

defineProps<{ occupancy: Occupancy }>()
</script>

<template>
  <strong
    v-if="occupancy.state === 'measured'"
    class="figure numeric"
    :class="[`tone-${occupancyLevel(occupancy.ratio)}`, { stale: occupancy.stale }]"
  >
    {{ formatRatio(occupancy.ratio) }}
  </strong>
  <strong v-else class="state muted truncate">{{ say(HEALTH_TEXTS[occupancy.state]) }}</strong>
</template>

<style scoped>
strong {
  font-weight: 600;
  line-height: 32px;
}

.figure {
  color: var(--tone);
  font-size: 28px;
}

/* Dimmed, yet still at the contrast that large text needs. */
.stale {
  opacity: 0.72;
}
</style>
