<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ label: string; hint?: string }>()
const id = useId()
</script>

<template>
  <div class="stack form-field">
    <label class="label" :for="id">{{ label }}</label>
    <div class="row"><slot :id="id" /></div>
    <p v-if="hint" class="muted small">{{ hint }}</p>
  </div>
</template>

<style scoped>
.form-field {
  gap: var(--space-1);
  overflow-wrap: anywhere;
}
</style>
