<script setup lang="ts">
import { ChevronDown, ChevronRight, Copy, MessagesSquare } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import { formatPath } from '#shared/json.ts'
import type { TreeNode } from '#shared/views.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { useLoad } from '../components/load.ts'
import SeverityIcon from '../components/SeverityIcon.vue'
import { useToasts } from '../components/toasts.ts'
import { findingText, formatSize, formatTime, t } from '../i18n.ts'
import { rowLabel, rowName } from '../inspect/labels.ts'
import type { Mark } from '../inspect/marks.ts'
import { usePages } from '../inspect/pages.ts'
import VisibleText from '../inspect/VisibleText.vue'
import { useOpenSession } from '../session/open-session.ts'
import { linksOf } from './links.ts'
import { useSelection } from './selection.ts'
import VirtualRows from './VirtualRows.vue'

/** A longer string is shown in full under the tree. */
const FITS_A_LINE = 60

const open = useOpenSession()
const toasts = useToasts()
const { view, spot, reveal, marks, select, selectField } = useSelection()
const row = computed(() => spot.value?.row)
const toggled = shallowRef<number[]>([])
const active = ref<number>()

watch([row, reveal], () => (toggled.value = []), { flush: 'sync' })

const nodes = usePages(
  100,
  () => ({ ...view.value.target, row: row.value, reveal: reveal.value, toggled: toggled.value }),
  async ({ row, ...source }, from, count) => {
    if (row === undefined) return { total: 0, items: [] }
    const page = await call('viewTree', { ...source, row, from, count })
    if (from === 0 && source.toggled.length === 0) active.value = page.revealed
    return page
  },
)
const { value: summary } = useLoad(
  () => (row.value === undefined ? undefined : { ...view.value.target, row: row.value }),
  (input) => call('viewRow', input),
)
const activeNode = computed(() =>
  active.value === undefined || !nodes.total.value ? undefined : nodes.at(active.value),
)

/** The finding at this field or inside it. */
function markIn({ path }: TreeNode): Mark | undefined {
  if (view.value.target.after) return undefined
  return marks.value.find(
    ({ place, spot }) => spot.row === row.value && path.every((key, depth) => place.path?.[depth] === key),
  )
}

function toggle(node: TreeNode | undefined): void {
  if (node?.open !== undefined) toggled.value = [...toggled.value, node.decoded[0]]
}

function pick(index: number, event?: Event): void {
  active.value = index
  const node = nodes.at(index)
  if (node) selectField(node.path, node.decoded)
  if (event?.target instanceof Element && event.target.closest('.twisty')) toggle(node)
}

function stepIn(): void {
  if (activeNode.value?.open) pick(active.value! + 1)
  else toggle(activeNode.value)
}

function stepOut(): void {
  const node = activeNode.value
  if (!node || node.open) return toggle(node)
  let index = active.value!
  while (index > 0 && (nodes.at(index)?.path.length ?? 0) >= node.path.length) index--
  pick(index)
}

const attributesOf = (index: number): Record<string, unknown> => ({
  'aria-level': (nodes.at(index)?.path.length ?? 0) + 1,
  'aria-expanded': nodes.at(index)?.open,
})
</script>

<template>
  <section class="pane" :aria-label="t('timeline.tree')">
    <div class="pane-head">
      <strong>{{ t('timeline.tree') }}</strong>
      <template v-if="summary">
        <span class="grow truncate">
          {{ rowName(summary.row) }} · {{ formatSize(summary.decoded[1] - summary.decoded[0]) }}
          <template v-if="summary.time !== undefined"> · {{ formatTime(summary.time) }}</template>
        </span>
        <button
          v-for="link in linksOf(summary)"
          :key="link.name"
          type="button"
          class="link"
          @click="select({ row: link.row })"
        >
          {{ t(`timeline.${link.name}`) }}
        </button>
        <AppButton
          size="small"
          variant="ghost"
          :icon="Copy"
          :label="t('timeline.copyPath')"
          :disabled="!activeNode?.path.length"
          @click="toasts.copy(formatPath(activeNode!.path))"
        />
        <AppButton
          size="small"
          variant="ghost"
          :icon="MessagesSquare"
          :label="t('timeline.showInTranscript')"
          @click="open.show({ row: summary.origin, seq: summary.seq }, 'transcript')"
        />
      </template>
    </div>
    <p v-if="!nodes.total.value" class="pane-note">{{ spot && row === undefined ? t('timeline.noRowHere') : '' }}</p>
    <VirtualRows
      v-else
      v-slot="{ index }"
      tree
      :label="t('timeline.tree')"
      :count="nodes.total.value"
      :row-height="20"
      :active="active"
      :row-attributes="attributesOf"
      @pick="pick"
      @dblclick="toggle(activeNode)"
      @keydown.enter.space.prevent="toggle(activeNode)"
      @keydown.right.prevent="stepIn"
      @keydown.left.prevent="stepOut"
    >
      <template v-for="(node, only) in [nodes.at(index)]" :key="only">
        <div
          v-if="node"
          class="row grow node mono"
          :style="{ paddingLeft: `${4 + Math.min(node.path.length, 16) * 14}px` }"
        >
          <span class="twisty row muted">
            <component :is="node.open ? ChevronDown : ChevronRight" v-if="node.open !== undefined" :size="14" />
          </span>
          <span class="key truncate"
            ><VisibleText :text="String(node.path.at(-1) ?? (summary ? rowLabel(summary) : '')).slice(0, 200)"
          /></span>
          <span v-if="!node.open" class="truncate" :class="node.kind"
            ><VisibleText :text="node.text.slice(0, 300)"
          /></span>
          <SeverityIcon
            v-for="mark in [markIn(node)].filter((found) => !!found)"
            :key="mark.finding.id"
            :severity="mark.finding.severity"
            :size="13"
            :title="findingText(mark.finding).title"
          />
        </div>
        <span v-else class="sr-only">{{ t('components.loading') }}</span>
      </template>
    </VirtualRows>
    <div
      v-if="activeNode?.kind === 'string' && activeNode.text.length > FITS_A_LINE"
      class="code value"
      tabindex="0"
      role="group"
      :aria-label="t('timeline.value')"
    >
      <VisibleText :text="activeNode.text" />
    </div>
  </section>
</template>

<style scoped>
.node {
  gap: 6px;
  padding-right: var(--space-2);
}

.twisty {
  flex: none;
  width: 14px;
  margin-right: -4px;
}

.key {
  flex: none;
  max-width: 60%;
}

.string {
  color: var(--ok);
}

.scalar {
  color: var(--accent);
}

.object,
.array {
  color: var(--text-muted);
}

.value {
  flex: none;
  max-height: 35%;
  overflow: auto;
  border-top: 1px solid var(--border);
  border-radius: 0;
  outline-offset: -2px;
}
</style>
