<script setup lang="ts">
defineProps<{ title: string; text?: string }>()
</script>

<template>
  <div class="row setting">
    <div class="grow">
      <h2>{{ title }}</h2>
      <p v-if="text" class="muted small">{{ text }}</p>
    </div>
    <div class="row"><slot /></div>
  </div>
</template>

<style scoped>
.setting {
  gap: var(--space-5);
}

h2 {
  font-size: var(--text-md);
}

p {
  margin-top: 2px;
}
</style>
