<script setup lang="ts">
import { Activity, ArrowLeft, FileX, Layers, MessageSquareText, Stethoscope, Wrench } from '@lucide/vue'
import { computed, defineAsyncComponent } from 'vue'
import { useNavigation } from '../app/navigation.ts'
import AppButton from '../components/AppButton.vue'
import AppTabs from '../components/AppTabs.vue'
import EmptyState from '../components/EmptyState.vue'
import { formatSize, t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import { lastSegment, nameOf } from '../sessions/naming.ts'
import SessionMenu from '../sessions/SessionMenu.vue'
import FindingsTab from './FindingsTab.vue'
import { useOpenSession, type SessionTab } from './open-session.ts'
import SessionVerdict from './SessionVerdict.vue'

const TABS = {
  findings: { icon: Stethoscope, view: FindingsTab },
  timeline: { icon: Layers, view: defineAsyncComponent(() => import('../timeline/TimelineView.vue')) },
  transcript: { icon: MessageSquareText, view: defineAsyncComponent(() => import('../transcript/TranscriptView.vue')) },
  health: { icon: Activity, view: defineAsyncComponent(() => import('../health/HealthView.vue')) },
  tools: { icon: Wrench, view: defineAsyncComponent(() => import('../tools/ToolsView.vue')) },
} satisfies Record<SessionTab, unknown>

const open = useOpenSession()
const library = useLibrary()
const navigation = useNavigation()

const session = computed(() =>
  library.items.some(({ path }) => path === open.session?.path) ? open.session : undefined,
)

const tabs = computed(() =>
  (Object.keys(TABS) as SessionTab[]).map((id) => ({
    id,
    label: t(`session.tab.${id}`),
    icon: TABS[id].icon,
    count: id === 'findings' ? open.findings.length : 0,
  })),
)

const facts = computed(() => {
  const { cwd, formatVersion, size, turns, failure } = open.session!
  // Of a file that could not be read, only the size is known.
  if (failure) return formatSize(size)
  return [cwd && lastSegment(cwd), `v${formatVersion}`, formatSize(size), t('session.turns', { count: turns })]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <div v-if="session" :key="session.path" class="pane">
    <div class="row heading">
      <AppButton variant="ghost" :icon="ArrowLeft" :label="t('session.back')" @click="navigation.go('sessions')" />
      <h1 class="truncate" :title="session.id">{{ nameOf(session) }}</h1>
      <span class="muted small facts-line" :title="session.path">{{ facts }}</span>
      <SessionMenu :item="session" />
    </div>
    <SessionVerdict class="verdict" :session="session" />
    <AppTabs v-model="open.tab" :label="t('session.views')" :tabs="tabs">
      <template #[open.tab]><component :is="TABS[open.tab].view" /></template>
    </AppTabs>
  </div>
  <EmptyState v-else :icon="FileX" :title="t('session.gone')" :text="t('session.goneHint')">
    <AppButton @click="navigation.go('sessions')">{{ t('session.back') }}</AppButton>
  </EmptyState>
</template>

<style scoped>
.heading {
  flex: none;
  padding: var(--space-1) var(--space-2);
  border-bottom: 1px solid var(--border);
}

h1 {
  font-size: var(--text-md);
}

.facts-line {
  flex: 1 0 auto;
  padding-left: var(--space-1);
}

.verdict {
  padding: clamp(8px, 2vh, 16px) var(--space-4) clamp(0px, 2vh - 10px, 8px);
  background: var(--surface);
}
</style>
