<script setup lang="ts">
import { computed, useId } from 'vue'
import type { Finding } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import { findingText, t } from '../i18n.ts'
import { choiceOf, isWanted, toggleWanted, withChoice } from './choices.ts'

const { finding } = defineProps<{ finding: Finding }>()
const options = defineModel<PlanOptions>({ required: true })

const group = useId()
const wanted = computed(() => isWanted(finding, options.value))
</script>

<template>
  <div class="stack controls">
    <label class="row">
      <input type="checkbox" :checked="wanted" @change="options = toggleWanted(finding, options)" />
      {{ t(`session.include.${finding.severity}`) }}
    </label>
    <fieldset v-if="finding.choices" class="stack choices" :disabled="!wanted" :aria-label="t('session.choices')">
      <label v-for="choice in finding.choices" :key="choice" class="row">
        <input
          type="radio"
          :name="group"
          :checked="choice === choiceOf(finding, options)"
          @change="options = withChoice(finding, options, choice)"
        />
        {{ findingText(finding).choices?.[choice] ?? choice }}
      </label>
    </fieldset>
  </div>
</template>

<style scoped>
.controls,
.choices {
  gap: var(--space-2);
}

.controls {
  margin-top: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.choices {
  padding-left: var(--space-5);
}
</style>
