<script setup lang="ts">
import { PictureInPicture2 } from '@lucide/vue'
import { END_REASONS, HEALTH_TEXTS, INCOMPLETENESS, REREADS } from '#shared/health.ts'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import ToneIcon from '../components/ToneIcon.vue'
import { findingText, formatTime, t } from '../i18n.ts'
import VisibleText from '../inspect/VisibleText.vue'
import { useOpenSession } from '../session/open-session.ts'
import AlertItem from './AlertItem.vue'
import OccupancyPanel from './OccupancyPanel.vue'
import { useHealth } from './poll.ts'
import SeqLink from './SeqLink.vue'
import { alertTitle, faultTitle, say } from './wording.ts'

const FAULTS_SHOWN = 5

const open = useOpenSession()
const { health, failure } = useHealth(open.session!.path)
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <span v-if="!failure" class="live" />
      <p class="grow truncate small muted">
        {{ failure ? '' : t('health.live') }} {{ health?.reread ? say(REREADS[health.reread]) : '' }}
      </p>
      <AppButton
        :icon="PictureInPicture2"
        :title="t('health.showCardHint')"
        @click="call('showHealthCard', { visible: true })"
      >
        {{ t('health.showCard') }}
      </AppButton>
    </div>
    <ErrorState v-if="failure" :failure="failure" />
    <LoadingState v-else-if="!health" :text="t('health.reading')" />
    <div v-else class="scroll" tabindex="0">
      <div class="page">
        <AppNotice v-if="health.faults.length" role="alert" tone="error" :title="faultTitle(health)">
          <p v-for="fault in health.faults.slice(0, FAULTS_SHOWN)" :key="fault.id">{{ findingText(fault).title }}</p>
          <p class="small">{{ t('health.faultText') }}</p>
          <template #actions>
            <AppButton @click="open.show(undefined, 'findings')">{{ t('health.seeFindings') }}</AppButton>
          </template>
        </AppNotice>
        <AppNotice v-if="health.incomplete.length" tone="warning" :title="say(HEALTH_TEXTS.incomplete)">
          <p>
            {{ health.incomplete.map((cause) => say(INCOMPLETENESS[cause])).join(' ') }}
            {{ t('health.incompleteText') }}
          </p>
        </AppNotice>

        <div class="columns">
          <div class="stack column">
            <OccupancyPanel :health="health" />
            <section v-if="health.ended.length" class="card stack" :aria-label="t('health.ended')">
              <h3>{{ t('health.ended') }}</h3>
              <ul class="plain-list stack">
                <li v-for="(alert, index) in health.ended" :key="index" class="ended">
                  <p><VisibleText :text="alertTitle(alert, alert.endedAt)" /></p>
                  <p class="row wrap small muted">
                    <span class="grow reason">{{ say(END_REASONS[alert.reason]) }}</span>
                    <span>{{ formatTime(alert.endedAt) }}</span>
                    <SeqLink :from="alert.first" :to="alert.last" />
                  </p>
                </li>
              </ul>
            </section>
          </div>
          <section class="card stack" :aria-label="t('health.alerts')">
            <h3>{{ t('health.alerts') }}</h3>
            <ul v-if="health.alerts.length" class="plain-list stack">
              <AlertItem v-for="alert in health.alerts" :key="alert.first.row" :alert="alert" :now="health.checkedAt" />
            </ul>
            <template v-else>
              <p class="row"><ToneIcon tone="ok" />{{ say(HEALTH_TEXTS.calm) }}</p>
              <p class="small muted">{{ t('health.calmText') }}</p>
            </template>
          </section>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.live {
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--ok);
}

.scroll {
  background: var(--bg);
}

.page {
  max-width: 1400px;
  padding: var(--space-4);
}

.columns {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: var(--space-4);
  align-items: start;
}

.column {
  gap: var(--space-4);
}

.ended {
  overflow-wrap: anywhere;
}

.reason {
  flex-basis: auto;
}
</style>
