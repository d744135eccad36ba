<script setup lang="ts">
import { SplitterGroup, SplitterPanel, SplitterResizeHandle } from 'reka-ui'
import { useSettings } from '../app/settings.ts'
import { t } from '../i18n.ts'

const {
  name,
  sizes,
  direction = 'horizontal',
} = defineProps<{
  /** The sizes are remembered under this name. */
  name: string
  /** In percent, one for each of the slots `pane0`, `pane1`, … */
  sizes: number[]
  direction?: 'horizontal' | 'vertical'
}>()

const settings = useSettings()
const remembered = settings.values.panes[name]
const initial = remembered?.length === sizes.length ? remembered : sizes
let layout = initial

const remember = (): Promise<void> => settings.save({ panes: { ...settings.values.panes, [name]: layout } })
</script>

<template>
  <SplitterGroup class="split" :direction="direction" :keyboard-resize-by="4" @layout="layout = $event">
    <template v-for="(size, index) in initial" :key="index">
      <SplitterResizeHandle
        v-if="index"
        class="handle"
        :aria-label="t('components.resize')"
        :aria-valuenow="Math.round(initial[index - 1]!)"
        @dragging="$event || remember()"
        @keyup.up.down.left.right="remember"
      />
      <SplitterPanel class="panel" :default-size="size" :min-size="12"><slot :name="`pane${index}`" /></SplitterPanel>
    </template>
  </SplitterGroup>
</template>

<style scoped>
.split {
  flex: 1;
  min-height: 0;
}

.panel {
  display: flex;
  flex-direction: column;
}

.handle {
  z-index: 1;
  flex: 0 0 1px;
  background: var(--border);
}

.handle:is([data-state='hover'], [data-state='drag'], :focus-visible) {
  outline: 1px solid var(--accent);
  outline-offset: 0;
  background: var(--accent);
}
</style>
