<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../i18n.ts'
import type { WizardState } from './wizard.ts'

const { state, isChange } = defineProps<{ state: WizardState; isChange: boolean }>()

const STEPS = ['review', 'changes', 'running', 'result']
const names = computed(() => (isChange ? ['request', 'changes', 'applying', 'result'] : STEPS))
const current = computed(() => STEPS.indexOf(state.step === 'failed' ? 'result' : state.step))
const nothingMade = computed(
  () =>
    state.step === 'failed' ||
    (state.step === 'result' && !state.result.outcomes.some(({ status }) => status === 'repaired')),
)
</script>

<template>
  <ol class="plain-list row steps" :aria-label="t('wizard.steps')">
    <li v-for="(name, index) in names" :key="name" class="row" :aria-current="index === current ? 'step' : undefined">
      <span class="mark" :class="{ done: index < current }">
        <X v-if="nothingMade && STEPS[index] === 'running'" :size="13" />
        <Check v-else-if="index < current" :size="13" />
        <template v-else>{{ index + 1 }}</template>
      </span>
      {{ t(`wizard.step.${name}`) }}
    </li>
  </ol>
</template>

<style scoped>
.steps {
  flex: none;
  color: var(--text-muted);
  font-size: 13px;
}

li {
  gap: 6px;
}

li + li::before {
  width: clamp(8px, 3vw - 18px, 24px);
  height: 1px;
  background: var(--border-strong);
  content: '';
}

.mark {
  display: grid;
  place-items: center;
  width: 22px;
  height: 22px;
  border: 1px solid var(--border-strong);
  border-radius: 50%;
  font-size: var(--text-sm);
  line-height: 1;
}

.done {
  border-color: transparent;
  background: var(--accent-soft);
  color: var(--accent);
}

[aria-current] {
  color: var(--text);
  font-weight: 600;
}

[aria-current] .mark {
  border-color: transparent;
  background: var(--accent-fill);
  color: var(--on-fill);
}
</style>
