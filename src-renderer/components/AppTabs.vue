<script setup lang="ts" generic="Id extends string">
import type { LucideIcon } from '@lucide/vue'
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import AppBadge from './AppBadge.vue'

/** The content of a tab is the slot named by its id. */
defineProps<{ label: string; tabs: { id: Id; label: string; icon?: LucideIcon; count?: number }[] }>()
const active = defineModel<Id>({ required: true })
</script>

<template>
  <TabsRoot v-model="active" class="pane">
    <div class="bar">
      <TabsList class="list" :aria-label="label">
        <TabsTrigger v-for="tab in tabs" :key="tab.id" class="tab row" :value="tab.id">
          <component :is="tab.icon" v-if="tab.icon" :size="16" />
          {{ tab.label }}
          <AppBadge v-if="tab.count">{{ tab.count }}</AppBadge>
        </TabsTrigger>
      </TabsList>
      <slot name="aside" />
    </div>
    <TabsContent :key="active" class="pane content" :value="active" tabindex="-1"><slot :name="active" /></TabsContent>
  </TabsRoot>
</template>

<style scoped>
.bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: var(--space-2);
  padding: 0 var(--space-4);
  background: var(--surface);
  box-shadow: inset 0 -1px var(--border);
}

.list {
  display: flex;
  flex: 1;
  gap: 20px;
}

.tab {
  flex: none;
  gap: 6px;
  height: 38px;
  outline-offset: -2px;
  color: var(--text-muted);
  font-weight: 500;
}

.tab:hover {
  color: var(--text);
}

.tab[data-state='active'] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--accent);
}

.content {
  outline: none;
  background: var(--surface);
}
</style>
