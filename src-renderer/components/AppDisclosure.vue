<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
</script>

<template>
  <details>
    <summary class="row"><slot name="summary" /><ChevronRight class="muted chevron" :size="16" /></summary>
    <div class="stack body"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  padding: var(--space-2) 0;
}

summary:hover {
  color: var(--accent);
}

[open] .chevron {
  rotate: 90deg;
}

.body {
  gap: var(--space-1);
  padding: 0 0 var(--space-3) var(--space-5);
}
</style>
