<script setup lang="ts">
import { computed } from 'vue'
import type { RepairOutcome } from '#shared/plans.ts'
import AppNotice from '../components/AppNotice.vue'
import CappedList from '../components/CappedList.vue'
import { t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import { nameOf } from '../sessions/naming.ts'
import QuitGuide from './QuitGuide.vue'
import { refusalText } from './refusal.ts'

const { outcomes } = defineProps<{ outcomes: Extract<RepairOutcome, { reason: unknown }>[]; named: boolean }>()
const library = useLibrary()

const groups = computed(() => [...Map.groupBy(outcomes, ({ reason }) => reason.code)])
</script>

<template>
  <AppNotice
    v-for="[code, group] in groups"
    :key="code"
    :tone="group[0]!.status === 'failed' ? 'error' : 'warning'"
    :title="named ? t('wizard.skipped', { count: group.length }) : undefined"
  >
    <CappedList v-slot="{ item }" :items="group" :first="3">
      <p v-if="named" class="truncate name">{{ nameOf(library.diagnosed(item.path) ?? item) }}</p>
      <p :class="{ small: named }">{{ refusalText(item.reason) }}</p>
    </CappedList>
    <QuitGuide :reason="group[0]!.reason" />
  </AppNotice>
</template>

<style scoped>
.name {
  margin-top: var(--space-1);
  font-weight: 500;
}
</style>
