<script setup lang="ts">
import { FoldVertical, UnfoldVertical } from '@lucide/vue'
import { computed, reactive } from 'vue'
import type { RowChange } from '#shared/views.ts'
import { t } from '../i18n.ts'
import EditBadge from '../inspect/EditBadge.vue'
import { rowLabel, seqLabel } from '../inspect/labels.ts'
import VisibleText from '../inspect/VisibleText.vue'
import ChangeHead from './ChangeHead.vue'
import { foldLines } from './folds.ts'

const { change } = defineProps<{ change: RowChange; named: boolean }>()

const SIDES = ['before', 'after'] as const

const groups = computed(() => foldLines(change.lines))
/** What a message that comes or goes says, for a reader who does not read JSON. */
const saying = computed(() => {
  const row = change.before && change.after ? undefined : (change.before ?? change.after)
  return row && ['user', 'assistant', 'tool'].includes(row.kind) ? row.excerpt : ''
})
const unfolded = reactive(new Set<number>())
const seqs = computed(() =>
  [...new Set([change.before, change.after].flatMap((row) => (row ? seqLabel(row) || [] : [])))].join(' → '),
)
const tones = computed(() => ({
  before: 'tone-error',
  after: change.kind === 'inserted' ? 'tone-invented' : 'tone-ok',
}))
const place = computed(() =>
  change.before ? { row: change.before.row } : { seq: change.after!.seq, row: change.after!.origin },
)
</script>

<template>
  <article class="change" :class="change.kind">
    <ChangeHead :findings="named ? change.findings : []" :place="place" :side="change.before ? 'before' : 'after'">
      <EditBadge :edit="change.kind" />
      <strong class="mono truncate"><VisibleText :text="rowLabel((change.after ?? change.before)!)" /></strong>
      <span v-if="seqs" class="muted numeric">seq {{ seqs }}</span>
    </ChangeHead>
    <div v-if="saying" class="sides small">
      <template v-for="side in SIDES" :key="side">
        <p v-if="change[side]" class="saying" :class="tones[side]"><VisibleText :text="saying" /></p>
        <span v-else class="absent" />
      </template>
    </div>
    <template v-for="(group, index) in groups" :key="index">
      <button
        v-if="group.folded"
        type="button"
        class="row fold small"
        :aria-expanded="unfolded.has(index)"
        @click="unfolded.delete(index) || unfolded.add(index)"
      >
        <component :is="unfolded.has(index) ? FoldVertical : UnfoldVertical" :size="13" />
        {{
          t(group.lines[0]!.same ? 'diff.sameLines' : 'diff.moreLines', {
            count: group.lines.reduce((sum, line) => sum + (line.omitted ?? 1), 0),
          })
        }}
      </button>
      <template v-for="(line, at) in group.folded && !unfolded.has(index) ? [] : group.lines" :key="at">
        <p v-if="line.omitted" class="fold small">{{ t('diff.omitted', { count: line.omitted }) }}</p>
        <div v-else class="sides mono" :style="{ '--depth': line.depth }">
          <div
            v-for="side in SIDES"
            :key="side"
            class="line"
            :class="line[side] ? !line.same && [tones[side], side, 'differs'] : 'absent'"
          >
            <template v-for="(piece, number) in line[side]" :key="number">
              <component :is="side === 'before' ? 'del' : 'ins'" v-if="piece.changed"
                ><VisibleText :text="piece.text"
              /></component>
              <VisibleText v-else :text="piece.text" />
            </template>
          </div>
        </div>
      </template>
    </template>
  </article>
</template>

<style scoped>
.change {
  border-bottom: 1px solid var(--border);
}

.left :deep(.head) {
  border-bottom: 0;
}

.line {
  position: relative;
  padding: 0 var(--space-2) 0 calc(22px + (var(--depth) + 1) * 1.5ch);
  text-indent: -1.5ch;
  tab-size: 2;
  line-height: 19px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.saying {
  padding: var(--space-2) var(--space-3) var(--space-2) 22px;
  border-bottom: 1px dashed var(--border-strong);
  background: var(--tone-soft);
  overflow-wrap: anywhere;
}

.differs {
  background: var(--tone-soft);
}

.differs::before {
  position: absolute;
  left: 8px;
  text-indent: 0;
  color: var(--tone);
  content: '+';
}

.differs.before::before {
  content: '−';
}

del,
ins {
  border-radius: 2px;
  background: color-mix(in srgb, var(--tone) 26%, var(--tone-soft));
  text-decoration: none;
}

.fold {
  width: 100%;
  padding: 1px var(--space-2) 1px 22px;
  outline-offset: -2px;
  color: var(--text-muted);
}

button.fold:hover {
  background: var(--surface-hover);
}
</style>
