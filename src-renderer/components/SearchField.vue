<script setup lang="ts">
import { Search } from '@lucide/vue'

defineProps<{ label: string }>()
const query = defineModel<string>({ required: true })
</script>

<template>
  <div class="search">
    <Search class="icon muted" :size="15" />
    <input v-model="query" class="field" type="search" spellcheck="false" :aria-label="label" :placeholder="label" />
  </div>
</template>

<style scoped>
.search {
  position: relative;
  display: flex;
  align-items: center;
  min-width: 0;
}

.icon {
  position: absolute;
  left: 10px;
  pointer-events: none;
}

.field {
  width: 100%;
  padding-left: 31px;
  text-overflow: ellipsis;
}
</style>
