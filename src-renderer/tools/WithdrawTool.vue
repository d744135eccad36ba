<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { call } from '../bridge.ts'
import AppButton from '../components/AppButton.vue'
import ErrorState from '../components/ErrorState.vue'
import { useLoad } from '../components/load.ts'
import { t } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'
import { useTools } from './tools.ts'

const SUSPECTS_SHOWN = 20

const open = useOpenSession()
const tools = useTools()

const { value: suspects, failure } = useLoad(
  () => tools.findingsFor('withdraw')[0]?.places,
  (places) =>
    Promise.all(
      places
        .slice(0, SUSPECTS_SHOWN)
        .flatMap(({ row }) => (row === undefined ? [] : call('viewRow', { path: tools.session.path, row }))),
    ),
)
</script>

<template>
  <ErrorState v-if="failure" :failure="failure" />
  <div class="card stack">
    <template v-if="suspects?.length">
      <h3>{{ t('tools.withdraw.suspects') }}</h3>
      <div v-for="{ row, seq, type, excerpt } in suspects" :key="row" class="row suspect">
        <div class="grow">
          <p class="muted mono">seq {{ seq }} · {{ type }}</p>
          <p>{{ excerpt }}</p>
        </div>
        <AppButton v-if="seq !== undefined" @click="tools.review({ kind: 'withdraw', seq, row })">
          {{ t('tools.withdraw.one') }}
        </AppButton>
      </div>
    </template>
    <p>{{ t('tools.withdraw.any') }}</p>
    <div class="row">
      <AppButton :icon="MessageSquareText" @click="open.show(suspects?.[0] && { row: suspects[0].row }, 'transcript')">
        {{ t('tools.withdraw.transcript') }}
      </AppButton>
    </div>
  </div>
</template>

<style scoped>
.suspect {
  gap: var(--space-4);
  padding-bottom: var(--space-3);
  border-bottom: 1px solid var(--border);
  overflow-wrap: anywhere;
}
</style>
