<script setup lang="ts">
import { computed } from 'vue'
import { occupancyLevel, type Health } from '#shared/health.ts'
import AppBadge from '../components/AppBadge.vue'
import { TONE_ICONS } from '../components/tones.ts'
import { formatCount, formatTime, t } from '../i18n.ts'
import OccupancyBar from './OccupancyBar.vue'
import OccupancyChart from './OccupancyChart.vue'
import OccupancyFigure from './OccupancyFigure.vue'
import SeqLink from './SeqLink.vue'

const { health } = defineProps<{ health: Health }>()
const occupancy = computed(() => health.occupancy)
const level = computed(() => (occupancy.value.state === 'measured' ? occupancyLevel(occupancy.value.ratio) : 'ok'))
</script>

<template>
  <section class="card stack" :aria-label="t('health.context')">
    <h3>{{ t('health.context') }}</h3>
    <div class="row headline">
      <OccupancyFigure :occupancy="occupancy" />
      <span v-if="'sample' in occupancy" class="grow muted numeric">
        {{
          occupancy.state === 'measured'
            ? t('health.tokensOf', {
                tokens: formatCount(occupancy.sample.tokens),
                window: formatCount(occupancy.window),
              })
            : t('health.tokens', { tokens: formatCount(occupancy.sample.tokens) })
        }}
      </span>
      <AppBadge v-if="level !== 'ok'" :tone="level" :icon="TONE_ICONS[level]">{{
        t(`health.level.${level}`)
      }}</AppBadge>
    </div>
    <OccupancyBar :occupancy="occupancy" />
    <p v-if="'sample' in occupancy" class="row wrap small muted evidence">
      <span>{{ t('health.sampled', { time: formatTime(occupancy.sample.time) }) }}</span>
      <SeqLink :from="occupancy.sample" />
      <span v-if="occupancy.stale">{{ t('health.stale') }}</span>
    </p>
    <OccupancyChart v-if="health.chart.length > 1" :chart="health.chart" :compactions="health.compactions" />
    <p v-else-if="occupancy.state !== 'no-window'" class="small muted">{{ t('health.noChart') }}</p>
  </section>
</template>

<style scoped>
.headline {
  gap: var(--space-3);
  margin-top: calc(-1 * var(--space-1));
}

.evidence {
  gap: 0 var(--space-3);
}
</style>
