<script setup lang="ts">
import { computed } from 'vue'
import { call } from '../bridge.ts'
import AppBadge from '../components/AppBadge.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import { formatSize, t } from '../i18n.ts'
import { hex } from '../inspect/labels.ts'
import { marksBy } from '../inspect/marks.ts'
import { usePages } from '../inspect/pages.ts'
import { useSelection } from './selection.ts'
import VirtualRows from './VirtualRows.vue'

const { view, spot, space, marks, select } = useSelection()

const frames = usePages(
  200,
  () => view.value.target,
  (target, from, count) => call('viewFrames', { ...target, from, count }),
)
const marked = computed(() => marksBy(view.value.target.after ? [] : marks.value, 'frame'))

function pick(frame: number): void {
  space.value = 'raw'
  void select({ frame })
}
</script>

<template>
  <section class="pane frames" :aria-label="t('timeline.frameList')">
    <div class="pane-head" aria-hidden="true">
      <span class="mark" />
      <span class="number">{{ t('timeline.frame') }}</span>
      <span class="offset">{{ t('timeline.offset') }}</span>
      <span class="size">{{ t('timeline.size') }}</span>
    </div>
    <VirtualRows
      v-slot="{ index }"
      :label="t('timeline.frameList')"
      :count="view.frames"
      :row-height="24"
      :active="spot?.frame"
      @pick="pick"
    >
      <div v-for="(frame, only) in [frames.at(index)]" :key="only" class="row grow frame numeric">
        <span class="mark row">
          <SeverityIcon v-if="marked.has(index)" :severity="marked.get(index)![0]!.finding.severity" :size="14" />
        </span>
        <span class="number">{{ index }}</span>
        <template v-if="frame">
          <span class="offset mono muted">{{ hex(frame.bytes[0], 8) }}</span>
          <span class="size">{{ formatSize(frame.bytes[1] - frame.bytes[0]) }}</span>
          <AppBadge v-if="frame.state !== 'good'" :tone="frame.state === 'torn' ? 'warning' : 'error'">
            {{ t(`timeline.state.${frame.state}`) }}
          </AppBadge>
          <span v-else class="muted truncate">{{
            frame.rows || index ? t('timeline.rows', { count: frame.rows }) : t('inspect.header')
          }}</span>
        </template>
      </div>
    </VirtualRows>
  </section>
</template>

<style scoped>
.frames {
  container-type: inline-size;
}

.frame {
  padding: 0 var(--space-2);
}

.mark,
.number,
.offset,
.size {
  flex: none;
}

.mark {
  width: 14px;
}

.number {
  width: 42px;
}

.offset {
  width: 58px;
}

.size {
  width: 52px;
  text-align: right;
}

@container (width < 290px) {
  .offset {
    display: none;
  }
}
</style>
