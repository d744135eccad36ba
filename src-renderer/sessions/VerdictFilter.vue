<script setup lang="ts">
import { CircleQuestionMark } from '@lucide/vue'
import { computed } from 'vue'
import { VERDICTS, type Verdict } from '#shared/sessions.ts'
import AppButton from '../components/AppButton.vue'
import AppPopover from '../components/AppPopover.vue'
import { formatCount, t } from '../i18n.ts'
import { useLibrary } from './library.ts'
import VerdictBadge from './VerdictBadge.vue'
import { VERDICT_LOOKS } from './verdicts.ts'

const chosen = defineModel<Verdict>()
const library = useLibrary()

const totals = computed(() => {
  const groups = Map.groupBy(library.checked, ({ verdict }) => verdict)
  return VERDICTS.map((verdict) => ({ verdict, count: groups.get(verdict)?.length ?? 0 })).filter(
    ({ verdict, count }) => count || verdict === chosen.value,
  )
})
</script>

<template>
  <div class="row wrap chips" role="group" :aria-label="t('sessions.filter')">
    <button class="row chip" :aria-pressed="!chosen" @click="chosen = undefined">
      {{ t('sessions.all') }} <b class="numeric">{{ formatCount(library.items.length) }}</b>
    </button>
    <button
      v-for="{ verdict, count } in totals"
      :key="verdict"
      class="row chip"
      :class="`tone-${VERDICT_LOOKS[verdict].tone}`"
      :title="t(`sessions.means.${verdict}`)"
      :aria-pressed="chosen === verdict"
      @click="chosen = chosen === verdict ? undefined : verdict"
    >
      <component :is="VERDICT_LOOKS[verdict].icon" :size="14" />
      {{ t(`sessions.verdict.${verdict}`) }} <b class="numeric">{{ formatCount(count) }}</b>
    </button>
    <AppPopover :label="t('sessions.legend')">
      <template #trigger>
        <AppButton variant="ghost" size="small" :icon="CircleQuestionMark" :label="t('sessions.legend')" />
      </template>
      <dl class="facts legend">
        <template v-for="verdict in VERDICTS" :key="verdict">
          <dt><VerdictBadge :verdict="verdict" /></dt>
          <dd>{{ t(`sessions.means.${verdict}`) }}</dd>
        </template>
      </dl>
    </AppPopover>
  </div>
</template>

<style scoped>
.chips {
  gap: 2px;
}

.chip {
  gap: 5px;
  height: 28px;
  padding: 0 10px;
  border-radius: 14px;
  font-size: 13px;
  white-space: nowrap;
}

.chip svg {
  color: var(--tone);
}

.chip b {
  color: var(--text-muted);
  font-weight: 500;
}

.chip:hover {
  background: var(--surface-hover);
}

.chip[aria-pressed='true'] {
  background: var(--accent-soft);
  box-shadow: inset 0 0 0 1px var(--accent);
}

.legend {
  gap: 10px var(--space-3);
  align-items: start;
  font-size: 13px;
}
</style>
