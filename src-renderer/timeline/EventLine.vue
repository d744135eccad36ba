<script setup lang="ts">
import { computed } from 'vue'
import type { Finding } from '#shared/findings.ts'
import type { RowSummary } from '#shared/views.ts'
import AppBadge from '../components/AppBadge.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import { findingText, t } from '../i18n.ts'
import EditBadge from '../inspect/EditBadge.vue'
import { rowLabel, seqLabel } from '../inspect/labels.ts'
import VisibleText from '../inspect/VisibleText.vue'
import { linkedRow } from './links.ts'

const { row, selected } = defineProps<{ row: RowSummary; selected?: RowSummary; inFrame: boolean; finding?: Finding }>()

/** A bracket joins the selected row to its call, its result, or what it replaces or is replaced by. */
const bracket = computed(() => {
  const other = linkedRow(selected)
  if (!selected || other === undefined) return undefined
  const [first, last] = [Math.min(selected.row, other), Math.max(selected.row, other)]
  if (row.row < first || row.row > last) return undefined
  return row.row === first ? 'opens' : row.row === last ? 'closes' : row.shadowedBy === last ? 'passes joins' : 'passes'
})

const railOf = (unit: 'turn' | 'step'): Record<string, boolean> => ({
  on: row[unit] > 0,
  opens: row.type === `${unit}/start`,
  closes: row.type === `${unit}/end`,
})
</script>

<template>
  <div
    class="row grow event"
    :class="{ 'in-frame': inFrame, shadowed: row.shadowedBy !== undefined, invented: row.edit === 'inserted' }"
  >
    <span class="mark row" :title="finding && findingText(finding).title">
      <SeverityIcon v-if="finding" :severity="finding.severity" :size="14" />
    </span>
    <span class="seq numeric truncate" :title="seqLabel(row)">{{ seqLabel(row) }}</span>
    <span class="turn row numeric muted">
      <span class="rail" :class="railOf('turn')" />
      <span class="rail" :class="railOf('step')" />
      <span class="truncate">{{ row.turn || '' }}{{ row.step ? ` · ${row.step}` : '' }}</span>
    </span>
    <span class="link-rail" :class="bracket" />
    <span class="type row">
      <span class="swatch" :style="{ background: `var(--kind-${row.kind})` }" />
      <span class="mono truncate"><VisibleText :text="rowLabel(row)" /></span>
    </span>
    <span class="grow truncate muted excerpt"><VisibleText :text="row.excerpt" /></span>
    <AppBadge v-if="row.tail" tone="warning">{{ t(`timeline.tail.${row.tail}`) }}</AppBadge>
    <AppBadge v-if="row.shadowedBy !== undefined">{{ t('timeline.shadowed') }}</AppBadge>
    <AppBadge v-else-if="row.shadows" tone="info">{{ t('timeline.replacement') }}</AppBadge>
    <EditBadge v-if="row.edit" :edit="row.edit" />
  </div>
</template>

<style scoped>
.event {
  height: 100%;
  padding: 0 var(--space-2);
}

.in-frame {
  box-shadow: inset 2px 0 var(--border-strong);
}

.invented {
  color: var(--invented);
  font-style: italic;
}

.shadowed .excerpt {
  text-decoration: line-through;
}

.turn {
  gap: 3px;
  height: 100%;
}

.rail {
  flex: none;
  align-self: stretch;
  width: 3px;
}

.rail + .rail {
  margin-right: 3px;
}

.rail.on {
  background: var(--border-strong);
}

.rail.opens {
  margin-top: 6px;
  border-radius: 2px 2px 0 0;
}

.rail.closes {
  margin-bottom: 6px;
  border-radius: 0 0 2px 2px;
}

.link-rail {
  align-self: stretch;
  border: 0 solid var(--accent);
}

.link-rail.passes {
  border-left-width: 2px;
}

.link-rail.joins {
  background: linear-gradient(var(--accent) 0 0) center / 100% 2px no-repeat;
}

.link-rail.opens {
  margin-top: 11px;
  border-width: 2px 0 0 2px;
  border-radius: 4px 0 0;
}

.link-rail.closes {
  margin-bottom: 11px;
  border-width: 0 0 2px 2px;
  border-radius: 0 0 0 4px;
}
</style>
