<script setup lang="ts">
import { ChevronRight, type LucideIcon } from '@lucide/vue'
import { ref } from 'vue'
import VisibleText from '../inspect/VisibleText.vue'

const { opened } = defineProps<{ icon: LucideIcon; title: string; name?: string; preview: string; opened?: boolean }>()

const isOpen = ref(opened)
</script>

<template>
  <div class="folded">
    <button type="button" class="row summary small" :aria-expanded="isOpen" @click="isOpen = !isOpen">
      <ChevronRight class="chevron" :size="14" />
      <component :is="icon" :size="14" />
      <span class="title">{{ title }}</span>
      <strong v-if="name" class="mono truncate name"><VisibleText :text="name.slice(0, 200)" /></strong>
      <span v-if="!isOpen" class="grow truncate"
        ><VisibleText :text="preview.slice(0, 200).replace(/\s+/g, ' ').toWellFormed()"
      /></span>
    </button>
    <div v-if="isOpen" class="body"><slot /></div>
  </div>
</template>

<style scoped>
.summary {
  gap: 6px;
  width: 100%;
  padding: 3px var(--space-1);
  border-radius: var(--radius);
  color: var(--text-muted);
}

.summary:hover {
  background: var(--surface-hover);
}

[aria-expanded='true'] > .chevron {
  rotate: 90deg;
}

.title,
.name {
  flex: none;
  max-width: 50%;
  color: var(--text);
}

.body {
  margin: var(--space-1) 0 var(--space-1) 10px;
  padding-left: var(--space-3);
  border-left: 2px solid var(--border);
}
</style>
