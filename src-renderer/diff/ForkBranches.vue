<script setup lang="ts">
import { GitFork } from '@lucide/vue'
import type { DiffPage } from '#shared/views.ts'
import { formatTime, t } from '../i18n.ts'
import { useSide } from '../inspect/view.ts'
import VisibleText from '../inspect/VisibleText.vue'
import { useOpenSession } from '../session/open-session.ts'

defineProps<{ fork: DiffPage['forks'][number] }>()

const open = useOpenSession()
const sides = useSide()

function read(row: number): void {
  sides.side = 'before'
  open.show({ row }, 'transcript')
}
</script>

<template>
  <article class="fork small">
    <p class="row title">
      <GitFork :size="14" /><strong>{{ t('diff.fork', { seq: fork.seq }) }}</strong>
    </p>
    <div class="sides">
      <div v-for="({ rows, messages }, index) in fork.branches" :key="index" class="branch">
        <div class="row wrap">
          <strong>{{ t(index ? 'diff.secondBranch' : 'diff.firstBranch') }}</strong>
          <span class="grow muted truncate">{{ t('diff.messages', { count: messages.total }) }}</span>
          <button type="button" class="link" @click="read(messages.items[0]?.row ?? rows[0])">
            {{ t('diff.readBranch') }}
          </button>
        </div>
        <p v-if="messages.items[0]?.time" class="muted">{{ formatTime(messages.items[0].time) }}</p>
        <ol
          v-if="messages.total"
          class="plain-list messages"
          tabindex="0"
          :aria-label="t(index ? 'diff.secondBranch' : 'diff.firstBranch')"
        >
          <li v-for="message in messages.items" :key="message.row" class="message">
            <span class="label">{{ t(`timeline.kind.${message.kind}`) }}</span> <VisibleText :text="message.excerpt" />
          </li>
        </ol>
      </div>
    </div>
  </article>
</template>

<style scoped>
.fork {
  margin: var(--space-3);
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
}

.title {
  padding: var(--space-1) var(--space-3);
  border-bottom: 1px solid var(--border);
  background: var(--bg);
}

.branch {
  padding: var(--space-2) var(--space-3);
}

.messages {
  max-height: 180px;
  overflow: auto;
}

.message {
  display: -webkit-box;
  margin-top: var(--space-1);
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
