<script setup lang="ts">
import { ArrowDownFromLine, ArrowUpFromLine } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import type { PlanOptions } from '#shared/plans.ts'
import type { RowSummary, UnchangedRun } from '#shared/views.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'
import RowBrief from './RowBrief.vue'

const { run, target } = defineProps<{
  run: UnchangedRun
  target: { path: string; after: PlanOptions }
  /** Whether it lies above a change, and below one. */
  above: boolean
  below: boolean
}>()

const STEP = 15

const toasts = useToasts()
const top = shallowRef<[RowSummary, RowSummary][]>([])
const bottom = shallowRef<[RowSummary, RowSummary][]>([])
const hidden = computed(() => run.count - top.value.length - bottom.value.length)
const unfolding = ref<'top' | 'bottom'>()

async function unfold(end: 'top' | 'bottom'): Promise<void> {
  const count = Math.min(STEP, hidden.value)
  if (unfolding.value || count === 0) return
  unfolding.value = end
  const skip = top.value.length + (end === 'top' ? 0 : hidden.value - count)
  try {
    const pairs = await call('viewPairs', { ...target, from: run.before + skip, afterFrom: run.after + skip, count })
    if (end === 'top') top.value = [...top.value, ...pairs]
    else bottom.value = [...pairs, ...bottom.value]
  } catch (error) {
    toasts.fail(error)
  }
  unfolding.value = undefined
}
</script>

<template>
  <div class="run">
    <template v-for="(pairs, half) in [top, bottom]" :key="half">
      <div v-if="half" class="row bar small">
        <!-- They stay when all is shown, so that the keyboard focus does. -->
        <AppButton
          v-if="below"
          size="small"
          variant="ghost"
          :icon="ArrowDownFromLine"
          :label="t('diff.showFollowing')"
          :aria-disabled="!hidden"
          :busy="unfolding === 'top'"
          @click="unfold('top')"
        />
        <AppButton
          v-if="above"
          size="small"
          variant="ghost"
          :icon="ArrowUpFromLine"
          :label="t('diff.showPreceding')"
          :aria-disabled="!hidden"
          :busy="unfolding === 'bottom'"
          @click="unfold('bottom')"
        />
        <span class="truncate">
          {{ t('diff.sameRows', { count: run.count }) }}
          <template v-if="run.renumbered">· {{ t('diff.renumbered', { count: run.renumbered }) }}</template>
        </span>
      </div>
      <div v-for="[before, after] in pairs" :key="before.row" class="sides">
        <RowBrief :row="before" />
        <RowBrief :row="after" :renumbered="before.seq !== after.seq" />
      </div>
    </template>
  </div>
</template>

<style scoped>
.run {
  border-bottom: 1px solid var(--border);
}

.bar {
  gap: var(--space-1);
  padding: 1px var(--space-2);
  background: var(--accent-soft);
  color: var(--text-muted);
}

[aria-disabled='true'] {
  opacity: 0.4;
}
</style>
