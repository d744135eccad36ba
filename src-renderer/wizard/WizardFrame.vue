<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue'
import ButtonRow from '../components/ButtonRow.vue'

/** The body and the buttons of one step. `wide` leaves the layout of the body to the step. */
defineProps<{ wide?: boolean; note?: string }>()

const body = useTemplateRef('body')
onMounted(() => body.value?.querySelector('h2')?.focus())
</script>

<template>
  <div ref="body" class="pane">
    <slot v-if="wide" />
    <div v-else class="scroll">
      <div class="page"><slot /></div>
    </div>
    <div class="row foot">
      <slot name="aside" />
      <span class="grow muted small note">{{ note }}</span>
      <ButtonRow>
        <slot name="other" />
        <template #main><slot name="main" /></template>
      </ButtonRow>
    </div>
  </div>
</template>

<style scoped>
.foot {
  flex: none;
  gap: var(--space-3);
  padding: var(--space-3) var(--space-4);
  border-top: 1px solid var(--border);
  background: var(--surface);
}

.note {
  text-align: right;
}
</style>
