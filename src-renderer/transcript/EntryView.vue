<script setup lang="ts">
import { computed } from 'vue'
import type { Finding, Place } from '#shared/findings.ts'
import type { TranscriptEntry, ViewTarget } from '#shared/views.ts'
import SeverityIcon from '../components/SeverityIcon.vue'
import ToneIcon from '../components/ToneIcon.vue'
import { findingText, t } from '../i18n.ts'
import EditBadge from '../inspect/EditBadge.vue'
import { useOpenSession } from '../session/open-session.ts'
import LongText from './LongText.vue'
import MessageEntry from './MessageEntry.vue'
import VisibleText from '../inspect/VisibleText.vue'

export interface EntryMark {
  finding: Finding
  place: Place
  row: number
}

const { entry, marks } = defineProps<{
  target: ViewTarget
  entry: TranscriptEntry
  marks: EntryMark[]
  opened: boolean
}>()

const open = useOpenSession()

/** One line for each finding, above the entry when the fault lies before it. */
const here = computed(() => {
  const inside = marks.filter(({ row }) => row >= entry.rows[0] && row < entry.rows[1])
  return [...Map.groupBy(inside, ({ finding }) => finding.id).values()].map(([first]) => first!)
})

function explain({ finding, place }: EntryMark): void {
  open.finding = finding
  open.show(place, 'findings')
}
</script>

<template>
  <article class="entry">
    <p v-if="entry.startsTurn" class="row turn label">{{ t('transcript.turn', { turn: entry.item.turn }) }}</p>
    <button
      v-for="mark in here"
      :key="mark.finding.id"
      type="button"
      class="row mark small"
      :class="[mark.finding.severity === 'error' ? 'tone-error' : 'tone-info', { later: mark.row > entry.item.row }]"
      @click="explain(mark)"
    >
      <SeverityIcon :severity="mark.finding.severity" :size="14" />
      <span class="grow">{{ findingText(mark.finding).title }}</span>
      <span class="link">{{ t('transcript.explain') }}</span>
    </button>
    <MessageEntry
      v-if="entry.item.kind === 'message'"
      :target="target"
      :entry="entry"
      :message="entry.item"
      :opened="opened"
    />
    <p v-else-if="entry.item.kind === 'notice'" class="row notice small muted">
      <ToneIcon :tone="entry.item.notice === 'turn-failed' ? 'warning' : 'neutral'" :size="13" />
      <span class="grow"
        >{{ t(`transcript.notice.${entry.item.notice}`) }} <VisibleText :text="entry.item.text"
      /></span>
      <EditBadge v-if="entry.edit" :edit="entry.edit" />
    </p>
    <div v-else class="damage small">
      <p class="row">
        <ToneIcon tone="error" :size="14" />
        <strong class="grow">{{ t(`transcript.damage.${entry.item.damage}`, { count: entry.item.count }) }}</strong>
        <button type="button" class="link" @click="open.show({ row: entry.origin })">
          {{ t('inspect.showInTimeline') }}
        </button>
      </p>
      <LongText v-if="entry.item.text" :target="target" :entry="entry" :block="0" :start="entry.item.text" />
    </div>
  </article>
</template>

<style scoped>
.entry {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  padding: var(--space-1) 0;
}

.turn {
  margin: var(--space-3) 0 var(--space-1);
}

.turn::before,
.turn::after {
  flex: 1;
  border-top: 1px solid var(--border);
  content: '';
}

.mark {
  padding: var(--space-1) var(--space-4);
  border-radius: var(--radius);
  background: var(--tone-soft);
}

.later {
  order: 1;
}

.notice {
  padding: 0 var(--space-4) 0 21px;
  overflow-wrap: anywhere;
}

.damage {
  display: grid;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-4);
  border: 1px dashed var(--error);
  border-radius: var(--radius);
}
</style>
