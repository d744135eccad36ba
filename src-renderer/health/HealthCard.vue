<script setup lang="ts">
import { ChevronRight, GripVertical, X } from '@lucide/vue'
import { computed } from 'vue'
import { HEALTH_TEXTS, type Health } from '#shared/health.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import ToneIcon from '../components/ToneIcon.vue'
import type { Tone } from '../components/tones.ts'
import { failureText, t } from '../i18n.ts'
import { nameOf } from '../sessions/naming.ts'
import OccupancyBar from './OccupancyBar.vue'
import OccupancyFigure from './OccupancyFigure.vue'
import { useHealth } from './poll.ts'
import { alertTitle, faultTitle, say } from './wording.ts'

const { health, failure } = useHealth()

/** The most pressing first. */
function newsOf(state: Health): { tone: Tone; text: string }[] {
  const warnings = state.alerts.map((alert) => alertTitle(alert, state.checkedAt))
  if (state.incomplete.length > 0) warnings.push(say(HEALTH_TEXTS.incomplete))
  return [
    ...(state.faults.length > 0 ? [{ tone: 'error' as const, text: faultTitle(state) }] : []),
    ...warnings.map((text) => ({ tone: 'warning' as const, text })),
  ]
}

const shown = computed(() => (failure.value ? undefined : health.value))
const news = computed(() => (shown.value ? newsOf(shown.value) : []))
const headline = computed(() => news.value[0] ?? { tone: 'ok' as const, text: say(HEALTH_TEXTS.calm) })
</script>

<template>
  <main class="pane window" :aria-label="t('health.cardName')">
    <div class="row handle">
      <GripVertical class="muted" :size="14" />
      <h1 class="grow truncate">{{ shown ? nameOf(shown) : t('health.cardName') }}</h1>
      <AppButton
        variant="ghost"
        size="small"
        :icon="X"
        :label="t('health.closeCard')"
        @click="call('showHealthCard', { visible: false })"
      />
    </div>
    <button
      v-if="shown"
      type="button"
      class="body"
      :title="t('health.openEvidence')"
      @click="call('showEvidence', { path: shown.path })"
    >
      <span class="row figure">
        <OccupancyFigure :occupancy="shown.occupancy" />
        <span v-if="shown.occupancy.state === 'measured'" class="small muted">{{ t('health.contextShort') }}</span>
      </span>
      <OccupancyBar :occupancy="shown.occupancy" />
      <span class="row small news" :class="`tone-${headline.tone}`">
        <ToneIcon :tone="headline.tone" :size="14" />
        <span class="grow truncate">{{ headline.text }}</span>
        <span v-if="news.length > 1">{{ t('health.more', { count: news.length - 1 }) }}</span>
        <ChevronRight :size="14" />
      </span>
    </button>
    <p v-else class="body small muted message">
      <template v-if="failure">{{ failureText(failure) }}</template>
      <template v-else-if="health === null"
        >{{ say(HEALTH_TEXTS.noSession) }}<br />{{ t('health.openFolder') }}</template
      >
      <template v-else>{{ t('health.reading') }}</template>
    </p>
    <p v-if="shown" class="sr-only" role="status">{{ headline.text }}</p>
  </main>
</template>

<style scoped>
.window {
  border: 1px solid var(--border-strong);
  background: var(--surface);
  user-select: none;
  app-region: drag;
}

button {
  app-region: no-drag;
}

.handle {
  gap: var(--space-1);
  padding: 3px 3px 0 var(--space-2);
}

h1 {
  font-size: var(--text-sm);
}

.body {
  display: flex;
  flex: 1;
  flex-direction: column;
  justify-content: space-between;
  min-height: 0;
  padding: 2px var(--space-3) var(--space-3);
  outline-offset: -3px;
}

.body > * {
  width: 100%;
}

.figure {
  align-items: baseline;
}

.news {
  gap: 6px;
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
  background: var(--tone-soft);
  color: var(--tone);
}

.body:hover .news {
  outline: 1px solid var(--tone);
}

.message {
  justify-content: center;
  overflow: hidden;
  text-align: center;
}
</style>
