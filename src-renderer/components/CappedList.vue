<script setup lang="ts" generic="Item">
import { ref } from 'vue'
import { t } from '../i18n.ts'

const { first = 5 } = defineProps<{ items: readonly Item[]; first?: number }>()

const MORE = 100
const shown = ref(first)
</script>

<template>
  <ul class="plain-list">
    <li v-for="(item, index) in items.slice(0, shown)" :key="index"><slot :item="item" /></li>
    <li v-if="items.length > shown">
      <button type="button" class="link small" @click="shown += MORE">
        {{ t('components.more', { count: items.length - shown }) }}
      </button>
    </li>
  </ul>
</template>
