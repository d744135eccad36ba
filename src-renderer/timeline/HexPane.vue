<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { BytePage, BytePart, PartKind } from '#shared/views.ts'
import { call } from '../bridge.ts'
import type { Tone } from '../components/tones.ts'
import { formatCount, t } from '../i18n.ts'
import HexLine from '../inspect/HexLine.vue'
import { hex } from '../inspect/labels.ts'
import { usePages } from '../inspect/pages.ts'
import { useSize } from '../inspect/size.ts'
import { useSelection } from './selection.ts'
import VirtualRows from './VirtualRows.vue'

const PAGE_BYTES = 4096
const ROOM_FOR_16 = 550

const TONES: Partial<Record<PartKind, Tone>> = {
  magic: 'invented',
  header: 'info',
  blockHeader: 'warning',
  checksum: 'ok',
  damaged: 'error',
  restored: 'error',
  garbage: 'error',
}
const LEGEND = ['magic', 'header', 'blockHeader', 'block', 'checksum'] as const

const { view, spot, space, select } = useSelection()
const paneSize = useSize(useTemplateRef<HTMLElement>('pane'))
const cursor = ref<number>()

const shown = computed(() => (view.value.compressed ? space.value : 'decoded'))
const raw = computed(() => shown.value === 'raw')
const size = computed(() => (raw.value ? view.value.size : view.value.decodedSize))
const width = computed(() => (paneSize.width >= ROOM_FOR_16 ? 16 : 8))
const range = computed(() => (raw.value ? spot.value?.bytes : spot.value?.decoded))
const within = (offset: number): number => Math.max(Math.min(offset, size.value - 1), 0)

const pages = usePages(
  1,
  () => ({ ...view.value.target, space: shown.value }),
  async (source, page) => ({
    total: 0,
    items: [await call('viewBytes', { ...source, from: page * PAGE_BYTES, count: PAGE_BYTES })],
  }),
)

const pageAt = (offset: number): BytePage | undefined => pages.at(Math.floor(offset / PAGE_BYTES))
const byteAt = (offset: number): number | undefined => pageAt(offset)?.bytes[offset % PAGE_BYTES]
const partAt = (offset: number): BytePart | undefined =>
  pageAt(offset)?.parts.findLast(({ bytes }) => offset >= bytes[0] && offset < bytes[1])

function classAt(offset: number): string {
  const picked = range.value && offset >= range.value[0] && offset < range.value[1]
  const tone = raw.value ? TONES[partAt(offset)?.kind ?? 'block'] : picked && 'info'
  return [tone && `tone-${tone}`, picked && raw.value && 'picked', offset === cursor.value && 'cursor']
    .filter(Boolean)
    .join(' ')
}

const explanation = computed(() => {
  const part = cursor.value === undefined ? undefined : partAt(cursor.value)
  if (!part) return ''
  const words = Object.entries(part.params).map(([key, value]) => [
    key,
    typeof value === 'string' && key !== 'text' ? t(`timeline.word.${value}`) : value,
  ])
  return t(`timeline.explain.${part.kind}`, {
    ...Object.fromEntries(words),
    size: formatCount(part.bytes[1] - part.bytes[0]),
  })
})

watch(
  [spot, shown],
  () => {
    const { exact } = spot.value ?? {}
    const offset = exact && (exact.space === shown.value || !view.value.compressed) ? exact.offset : range.value?.[0]
    cursor.value = offset === undefined ? undefined : within(offset)
  },
  { immediate: true },
)

/** The cursor moves at once, so that a held key does not wait for each answer. */
function moveTo(offset: number): void {
  cursor.value = within(offset)
  void select({ byte: { space: shown.value, offset: cursor.value } })
}

function pick(line: number, event: MouseEvent | KeyboardEvent): void {
  const key = event instanceof KeyboardEvent ? event.key : undefined
  const clicked = (event.target as Element).closest<HTMLElement>('[data-at]')?.dataset.at
  const column = key === 'End' ? width.value - 1 : key && key !== 'Home' ? (cursor.value ?? 0) % width.value : 0
  moveTo(clicked === undefined ? line * width.value + column : Number(clicked))
}
</script>

<template>
  <section ref="pane" class="pane hex" :aria-label="t('timeline.bytes')">
    <div class="pane-head">
      <strong>{{ t('timeline.bytes') }}</strong>
      <div v-if="view.compressed" class="row spaces" role="group" :aria-label="t('timeline.space')">
        <button
          v-for="option in ['raw', 'decoded'] as const"
          :key="option"
          type="button"
          :aria-pressed="space === option"
          @click="space = option"
        >
          {{ t(`timeline.${option}`) }}
        </button>
      </div>
      <span class="grow" />
      <span v-if="cursor !== undefined" class="numeric truncate">
        {{ t(raw || !view.compressed ? 'timeline.fileOffset' : 'timeline.decodedOffset') }}
        {{ formatCount(cursor) }} (0x{{ hex(cursor, 1) }})
      </span>
    </div>
    <p v-if="size === 0" class="pane-note">{{ t('timeline.noBytes') }}</p>
    <VirtualRows
      v-else
      v-slot="{ index }"
      :label="t('timeline.bytes')"
      :count="Math.ceil(size / width)"
      :row-height="20"
      :active="cursor === undefined ? undefined : Math.floor(cursor / width)"
      @pick="pick"
      @keydown.left.prevent="moveTo((cursor ?? 0) - 1)"
      @keydown.right.prevent="moveTo((cursor ?? 0) + 1)"
    >
      <HexLine :offset="index * width" :width="width" :byte-at="byteAt" :class-at="classAt" :plain="!raw" />
    </VirtualRows>
    <div v-if="raw" class="foot small">
      <div class="row legend" aria-hidden="true">
        <span v-for="kind in LEGEND" :key="kind" :class="`tone-${TONES[kind] ?? 'neutral'}`">{{
          t(`timeline.part.${kind}`)
        }}</span>
      </div>
      <p class="truncate muted" role="status" :title="explanation">{{ explanation }}</p>
    </div>
  </section>
</template>

<style scoped>
.hex :deep(.line[aria-selected='true']:not(:hover)) {
  background: none;
}

.spaces {
  flex: none;
  gap: 0;
  height: 100%;
}

.spaces button {
  height: 100%;
  padding: 0 var(--space-2);
  outline-offset: -2px;
}

.spaces [aria-pressed='true'] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--accent);
}

.foot {
  flex: none;
  padding: 3px var(--space-2);
  border-top: 1px solid var(--border);
  background: var(--surface);
}

.foot p {
  min-height: 1lh;
}

.legend {
  gap: var(--space-1);
  overflow: hidden;
  white-space: nowrap;
}

.legend span {
  padding: 0 6px;
  border-radius: 4px;
  background: var(--tone-soft);
  color: var(--tone);
}

@media (height < 700px) {
  .legend {
    display: none;
  }
}
</style>
