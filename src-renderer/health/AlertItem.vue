<script setup lang="ts">
import { HEALTH_TEXTS, type Alert } from '#shared/health.ts'
import AppBadge from '../components/AppBadge.vue'
import ToneIcon from '../components/ToneIcon.vue'
import { formatTime, t } from '../i18n.ts'
import VisibleText from '../inspect/VisibleText.vue'
import SeqLink from './SeqLink.vue'
import { alertTitle, say } from './wording.ts'

defineProps<{ alert: Alert; now: number }>()
</script>

<template>
  <li class="stack item">
    <div class="row">
      <ToneIcon tone="warning" />
      <h4 class="grow"><VisibleText :text="alertTitle(alert, now)" /></h4>
      <AppBadge v-if="alert.previousTurn">{{ say(HEALTH_TEXTS.previousTurn) }}</AppBadge>
    </div>
    <p v-if="alert.kind === 'long-task'" class="small muted indented">{{ t('health.unconfirmed') }}</p>
    <dl class="facts small indented">
      <template v-if="alert.failureClass">
        <dt>{{ t('health.class') }}</dt>
        <dd class="mono"><VisibleText :text="alert.failureClass" /></dd>
      </template>
      <template v-if="alert.targets.length">
        <dt>{{ t('health.targets') }}</dt>
        <dd>
          <div v-for="target in alert.targets" :key="target" class="mono"><VisibleText :text="target" /></div>
        </dd>
      </template>
      <dt>{{ t(alert.kind === 'failures' ? 'health.lastFailure' : 'health.started') }}</dt>
      <dd>{{ formatTime(alert.last.time) }}</dd>
      <dt>{{ t('health.events') }}</dt>
      <dd><SeqLink :from="alert.first" :to="alert.last" /></dd>
    </dl>
  </li>
</template>

<style scoped>
.item {
  gap: 6px;
  overflow-wrap: anywhere;
}

.item + .item {
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}

.indented {
  padding-left: var(--space-5);
}

.facts {
  grid-template-columns: 4.5em minmax(0, 1fr);
  gap: var(--space-1) var(--space-3);
}
</style>
