<script setup lang="ts">
import { revealInvisible } from './invisible.ts'

defineProps<{ text: string }>()
</script>

<template>
  <template v-for="(run, index) in revealInvisible(text)" :key="index">
    <span v-if="run.drawn" class="invisible">{{ run.text }}</span>
    <template v-else>{{ run.text }}</template>
  </template>
</template>

<style scoped>
.invisible {
  margin: 0 1px;
  padding: 0 3px;
  border: 1px solid var(--warning);
  border-radius: 3px;
  background: var(--warning-soft);
  color: var(--warning);
  font: 10px var(--font-mono);
  white-space: nowrap;
}
</style>
