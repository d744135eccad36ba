<script setup lang="ts">
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'

defineProps<{ pages: number; text: string }>()
const page = defineModel<number>({ required: true })
</script>

<template>
  <div class="row turner small">
    <AppButton
      size="small"
      variant="ghost"
      :icon="ChevronsLeft"
      :label="t('inspect.first')"
      :disabled="page === 0"
      @click="page = 0"
    />
    <AppButton
      size="small"
      variant="ghost"
      :icon="ChevronLeft"
      :label="t('inspect.previous')"
      :disabled="page === 0"
      @click="page--"
    />
    <span class="muted numeric" role="status">{{ text }}</span>
    <AppButton
      size="small"
      variant="ghost"
      :icon="ChevronRight"
      :label="t('inspect.next')"
      :disabled="page >= pages - 1"
      @click="page++"
    />
    <AppButton
      size="small"
      variant="ghost"
      :icon="ChevronsRight"
      :label="t('inspect.last')"
      :disabled="page >= pages - 1"
      @click="page = pages - 1"
    />
  </div>
</template>

<style scoped>
.turner {
  flex: none;
  gap: 2px;
}
</style>
