<script setup lang="ts" generic="Id extends string">
import { RadioGroupItem, RadioGroupRoot } from 'reka-ui'

defineProps<{ label: string; options: { id: Id; label: string; disabled?: boolean }[] }>()
const chosen = defineModel<Id>({ required: true })
</script>

<template>
  <RadioGroupRoot v-model="chosen" class="segments" orientation="horizontal" :aria-label="label">
    <RadioGroupItem
      v-for="option in options"
      :key="option.id"
      class="segment"
      :value="option.id"
      :disabled="option.disabled"
    >
      {{ option.label }}
    </RadioGroupItem>
  </RadioGroupRoot>
</template>

<style scoped>
.segments {
  display: inline-flex;
  flex: none;
  height: var(--control);
  padding: 2px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

.segment {
  padding: 0 var(--space-3);
  border-radius: 5px;
  color: var(--text-muted);
  font-size: 13px;
  white-space: nowrap;
}

.segment[data-state='checked'] {
  background: light-dark(var(--surface), var(--border));
  box-shadow: 0 1px 2px #00000026;
  color: var(--text);
}

.segment:disabled {
  opacity: 0.45;
}
</style>
