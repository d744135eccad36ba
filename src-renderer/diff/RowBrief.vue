<script setup lang="ts">
import type { RowSummary } from '#shared/views.ts'
import { rowLabel, seqLabel } from '../inspect/labels.ts'
import VisibleText from '../inspect/VisibleText.vue'

defineProps<{ row: RowSummary; renumbered?: boolean }>()
</script>

<template>
  <div class="row brief small" :title="row.excerpt">
    <span class="seq numeric" :class="renumbered ? 'renumbered' : 'muted'">{{ seqLabel(row) }}</span>
    <span class="mono truncate type"><VisibleText :text="rowLabel(row)" /></span>
    <span class="grow truncate muted"><VisibleText :text="row.excerpt" /></span>
  </div>
</template>

<style scoped>
.brief {
  height: 22px;
  padding: 0 var(--space-2);
}

.seq {
  flex: none;
  min-width: 28px;
  text-align: right;
}

.renumbered {
  color: var(--accent);
  font-weight: 600;
}

.type {
  flex: none;
  max-width: 65%;
}
</style>
