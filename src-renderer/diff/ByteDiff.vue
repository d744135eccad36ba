<script setup lang="ts">
import { Binary } from '@lucide/vue'
import { computed } from 'vue'
import type { ByteChange, ByteWindow } from '#shared/views.ts'
import AppBadge from '../components/AppBadge.vue'
import { formatCount, t } from '../i18n.ts'
import HexLine from '../inspect/HexLine.vue'
import ChangeHead from './ChangeHead.vue'

const { change } = defineProps<{ change: ByteChange; named: boolean }>()

const WIDTH = 8

const outcome = computed(() => (change.restored ? 'restored' : change.after ? 'rewritten' : 'removed'))
const sides = computed(() => [
  { shown: change.before, other: change.after, tone: 'tone-error' },
  { shown: change.after, other: change.before, tone: 'tone-ok' },
])

const byteIn = ({ bytes, start }: ByteWindow, offset: number): number | undefined => bytes[offset - start]

const differs = (shown: ByteWindow, other: ByteWindow | undefined, offset: number): boolean =>
  !other || byteIn(shown, offset) !== byteIn(other, offset - shown.range[0] + other.range[0])

function describe({ range, frames }: ByteWindow): string {
  const bytes = t('diff.bytesAt', { count: range[1] - range[0], offset: formatCount(range[0]) })
  return frames > 1 ? `${bytes} · ${t('timeline.frames', { count: frames })}` : bytes
}
</script>

<template>
  <article class="change bytes">
    <ChangeHead :findings="named ? change.findings : []" :place="{ bytes: change.before.range }" side="before">
      <AppBadge :tone="outcome === 'removed' ? 'error' : 'warning'" :icon="Binary">{{
        t(`diff.bytes.${outcome}`)
      }}</AppBadge>
    </ChangeHead>
    <div class="sides">
      <div v-for="({ shown, other, tone }, index) in sides" :key="index" class="side" :class="{ absent: !shown }">
        <template v-if="shown">
          <p class="small muted note">{{ describe(shown) }}</p>
          <HexLine
            v-for="line in Math.ceil(shown.bytes.length / WIDTH)"
            :key="line"
            :offset="shown.start + (line - 1) * WIDTH"
            :width="WIDTH"
            :byte-at="(offset) => byteIn(shown, offset)"
            :class-at="(offset) => (differs(shown, other, offset) ? `${tone} differs` : '')"
            :plain="shown.frames === 0"
          />
          <p v-if="shown.start + shown.bytes.length < shown.range[1]" class="small muted note">
            {{ t('diff.moreBytes', { count: shown.range[1] - shown.start - shown.bytes.length }) }}
          </p>
        </template>
        <p v-else class="small muted note">{{ t('diff.bytesKept') }}</p>
      </div>
    </div>
  </article>
</template>

<style scoped>
.change {
  border-bottom: 1px solid var(--border);
}

.side {
  padding: var(--space-1);
  overflow: hidden;
}

.note {
  padding: 2px var(--space-2);
}

@container (width < 680px) {
  .side :deep(.cells[aria-hidden]) {
    display: none;
  }
}
</style>
