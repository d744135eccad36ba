<script setup lang="ts">
import { Maximize2, ZoomIn, ZoomOut } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch, watchPostEffect } from 'vue'
import { useSettings } from '../app/settings.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { useLoad } from '../components/load.ts'
import { formatCount, t } from '../i18n.ts'
import { useSize } from '../inspect/size.ts'
import { drawMap } from './draw-map.ts'
import { useSelection } from './selection.ts'

const CLICK_SLACK = 5
const LEGEND = ['user', 'assistant', 'stream', 'tool', 'other', 'unreadable'] as const

const settings = useSettings()
const { view, spot, marks, select, selectMark } = useSelection()
const canvas = useTemplateRef<HTMLCanvasElement>('canvas')
const size = useSize(canvas)

/** The part of the file on show, in shares of the whole. */
const start = ref(0)
const span = ref(1)
let drag: { x: number; start: number; moved: boolean } | undefined

const positionAt = (share: number): number => (start.value + share * span.value) * view.value.size
const shareOf = (position: number): number => (position / view.value.size - start.value) / span.value
const cursor = computed(() => spot.value && shareOf(spot.value.position))

const { value: map } = useLoad(
  () =>
    size.width > 0 ? { ...view.value.target, start: positionAt(0), end: positionAt(1), slices: size.width } : undefined,
  (input) => call('viewMap', input),
)

watchPostEffect(() => {
  if (!map.value || !canvas.value || !settings.values.theme) return
  const shown = (view.value.target.after ? [] : marks.value)
    .map(({ spot, finding }) => ({ at: shareOf(spot.position), severity: finding.severity }))
    .filter(({ at }) => at >= 0 && at <= 1)
  drawMap(canvas.value, map.value, shown)
})

function panTo(next: number): void {
  start.value = Math.max(Math.min(next, 1 - span.value), 0)
}

function zoom(factor: number, around = Math.min(Math.max(cursor.value ?? 0.5, 0), 1)): void {
  const fixed = start.value + around * span.value
  const closest = Math.min(64 / Math.max(view.value.size, view.value.decodedSize), 1)
  span.value = Math.max(Math.min(span.value / factor, 1), closest)
  panTo(fixed - around * span.value)
}

watch(spot, () => {
  if (cursor.value !== undefined && (cursor.value < 0 || cursor.value > 1))
    panTo(start.value + (cursor.value - 0.5) * span.value)
})

function onWheel({ deltaX, deltaY, offsetX }: WheelEvent): void {
  if (Math.abs(deltaX) > Math.abs(deltaY)) panTo(start.value + (deltaX / size.width) * span.value)
  else zoom(2 ** (-deltaY / 200), offsetX / size.width)
}

function onDown({ pointerId, clientX }: PointerEvent): void {
  canvas.value!.setPointerCapture(pointerId)
  drag = { x: clientX, start: start.value, moved: false }
}

function onMove({ clientX }: PointerEvent): void {
  if (!drag) return
  drag.moved ||= Math.abs(clientX - drag.x) > CLICK_SLACK
  if (drag.moved) panTo(drag.start - ((clientX - drag.x) / size.width) * span.value)
}

function onUp({ offsetX }: PointerEvent): void {
  const clicked = drag && !drag.moved
  drag = undefined
  if (!clicked) return
  const near = marks.value.find((mark) => Math.abs(shareOf(mark.spot.position) * size.width - offsetX) <= CLICK_SLACK)
  if (near) selectMark(near)
  else void select({ position: positionAt(offsetX / size.width) })
}

function onKey(event: KeyboardEvent): void {
  const move = (share: number): unknown => select({ position: positionAt(share) })
  const actions: Record<string, () => unknown> = {
    '+': () => zoom(2),
    '=': () => zoom(2),
    '-': () => zoom(0.5),
    '0': () => zoom(0),
    ArrowLeft: () => move((cursor.value ?? 0) - 0.02),
    ArrowRight: () => select({ position: positionAt((cursor.value ?? 0) + 0.02), past: spot.value?.row }),
    Home: () => select({ position: 0 }),
    End: () => select({ position: view.value.size }),
  }
  if (event.ctrlKey || event.metaKey || !actions[event.key]) return
  event.preventDefault()
  actions[event.key]!()
}
</script>

<template>
  <div class="map">
    <div class="strip">
      <canvas
        ref="canvas"
        tabindex="0"
        role="slider"
        :aria-label="t('timeline.map')"
        :aria-valuemin="0"
        :aria-valuemax="view.size"
        :aria-valuenow="Math.round(spot?.position ?? 0)"
        :title="t('timeline.mapHint')"
        @wheel.prevent="onWheel"
        @pointerdown.left="onDown"
        @pointermove="onMove"
        @pointerup="onUp"
        @keydown="onKey"
      />
      <span
        v-if="cursor !== undefined && cursor >= 0 && cursor <= 1"
        class="needle"
        :style="{ left: `${cursor * 100}%` }"
      />
    </div>
    <div class="row small muted below">
      <span v-for="kind in LEGEND" :key="kind" class="row key">
        <span class="swatch" :style="{ background: `var(--kind-${kind})` }" />{{ t(`timeline.kind.${kind}`) }}
      </span>
      <span v-if="view.target.after" class="row key"
        ><span class="swatch edited" />{{ t('timeline.kind.edited') }}</span
      >
      <span class="grow" />
      <span class="numeric range truncate">
        {{
          t('timeline.mapRange', {
            start: formatCount(Math.floor(positionAt(0))),
            end: formatCount(Math.ceil(positionAt(1))),
          })
        }}
      </span>
      <div class="row zooms">
        <AppButton
          size="small"
          variant="ghost"
          :icon="ZoomOut"
          :label="t('timeline.zoomOut')"
          :disabled="span === 1"
          @click="zoom(0.25)"
        />
        <AppButton size="small" variant="ghost" :icon="ZoomIn" :label="t('timeline.zoomIn')" @click="zoom(4)" />
        <AppButton
          size="small"
          variant="ghost"
          :icon="Maximize2"
          :label="t('timeline.zoomAll')"
          :disabled="span === 1"
          @click="zoom(0)"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.map {
  flex: none;
  padding: var(--space-2) var(--space-4) 0;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

.strip {
  position: relative;
}

canvas {
  display: block;
  width: 100%;
  height: 44px;
  cursor: crosshair;
  touch-action: none;
}

@media (height < 700px) {
  canvas {
    height: 24px;
  }
}

.needle {
  position: absolute;
  inset-block: -3px;
  width: 7px;
  margin-left: -3.5px;
  border: 2px solid var(--text);
  border-radius: 3px;
  pointer-events: none;
}

.below {
  gap: var(--space-3);
  white-space: nowrap;
}

.key,
.zooms {
  flex: none;
  gap: var(--space-1);
}

.edited {
  background: var(--invented);
}
</style>
