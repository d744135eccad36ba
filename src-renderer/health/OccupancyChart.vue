<script setup lang="ts">
import { area, line } from 'd3-shape'
import { computed, onMounted, onUnmounted, ref, shallowRef, useTemplateRef } from 'vue'
import { AMBER_FROM, formatRatio, RED_FROM, type ChartPoint, type Vitals } from '#shared/health.ts'
import { formatTime, t } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'

const { chart, compactions } = defineProps<Pick<Vitals, 'chart' | 'compactions'>>()

const HEIGHT = 170
const MARGIN = { top: 10, right: 8, bottom: 6, left: 42 }
const GUIDES = [
  { ratio: 0, tone: 'neutral' },
  { ratio: AMBER_FROM, tone: 'warning' },
  { ratio: RED_FROM, tone: 'error' },
  { ratio: 1, tone: 'neutral' },
]

const open = useOpenSession()
const svg = useTemplateRef('svg')
const width = ref(600)
const observer = new ResizeObserver(([entry]) => (width.value = entry!.contentRect.width))
onMounted(() => observer.observe(svg.value!))
onUnmounted(() => observer.disconnect())

const first = computed(() => chart[0]!)
const last = computed(() => chart.at(-1)!)
const peak = computed(() => Math.max(...chart.map(({ ratio }) => ratio)))

/** Requests are evenly spaced, so that a night's pause does not squeeze the work into a corner. */
function x(request: number): number {
  const share = (request - first.value.request) / (last.value.request - first.value.request)
  return MARGIN.left + Math.min(Math.max(share, 0), 1) * (width.value - MARGIN.left - MARGIN.right)
}

const y = (ratio: number): number => HEIGHT - MARGIN.bottom - Math.min(ratio, 1) * (HEIGHT - MARGIN.top - MARGIN.bottom)

const points = computed(() => chart.map(({ request, ratio }): [number, number] => [x(request), y(ratio)]))

const pointed = shallowRef<ChartPoint>()

function point({ offsetX }: MouseEvent): void {
  const distance = ({ request }: ChartPoint): number => Math.abs(x(request) - offsetX)
  pointed.value = chart.reduce((nearest, each) => (distance(each) < distance(nearest) ? each : nearest))
}
</script>

<template>
  <figure>
    <svg
      ref="svg"
      role="img"
      :height="HEIGHT"
      :aria-label="t('health.chart', { peak: formatRatio(peak) })"
      @mousemove="point"
      @mouseleave="pointed = undefined"
      @click="pointed && open.show({ row: pointed.row, seq: pointed.seq })"
    >
      <g v-for="{ ratio, tone } in GUIDES" :key="ratio" class="guide" :class="`tone-${tone}`">
        <line :x1="MARGIN.left" :x2="width" :y1="y(ratio)" :y2="y(ratio)" />
        <text :x="MARGIN.left - 8" :y="y(ratio)">{{ Math.round(ratio * 100) }}%</text>
      </g>
      <path class="area" :d="area().y0(y(0))(points)!" />
      <path class="line" :d="line()(points)!" />
      <g
        v-for="{ request, row } in compactions"
        :key="row"
        class="compaction"
        :transform="`translate(${x(request + 0.5)})`"
      >
        <line :y1="MARGIN.top" :y2="y(0)" />
        <path :d="`M-5 ${MARGIN.top - 8}h10l-5 8z`" />
      </g>
      <circle :cx="x((pointed ?? last).request)" :cy="y((pointed ?? last).ratio)" r="4" />
    </svg>
    <figcaption class="row small muted numeric" :style="{ paddingLeft: `${MARGIN.left}px` }">
      <span v-if="pointed" class="pointed">
        {{ t('health.request', { request: pointed.request }) }} · {{ formatRatio(pointed.ratio) }} ·
        {{ formatTime(pointed.time) }}
      </span>
      <template v-else>
        <span>{{ formatTime(first.time) }}</span>
        <span v-if="compactions.length" class="legend">▼ {{ t('health.compaction') }}</span>
        <span>{{ formatTime(last.time) }}</span>
      </template>
    </figcaption>
  </figure>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  cursor: pointer;
}

svg * {
  pointer-events: none;
}

.guide line {
  stroke: var(--tone);
  stroke-dasharray: 2 4;
  opacity: 0.6;
}

.guide.tone-neutral line {
  stroke: var(--border);
  stroke-dasharray: none;
  opacity: 1;
}

.guide text {
  font-size: 11px;
  fill: var(--tone);
  text-anchor: end;
  dominant-baseline: middle;
}

.area {
  fill: var(--accent);
  opacity: 0.12;
}

.line {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2;
  stroke-linejoin: round;
}

circle {
  fill: var(--accent);
  stroke: var(--surface);
  stroke-width: 2;
}

.compaction {
  fill: var(--text-muted);
}

.compaction line {
  stroke: var(--text-muted);
  stroke-dasharray: 3 3;
}

figcaption {
  justify-content: space-between;
}

.pointed {
  margin: 0 auto;
  color: var(--text);
}
</style>
