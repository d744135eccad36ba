<script setup lang="ts">
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui'

defineProps<{ label: string }>()
const open = defineModel<boolean>('open')
</script>

<template>
  <PopoverRoot v-model:open="open">
    <PopoverTrigger as-child><slot name="trigger" /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent class="popup" align="end" :side-offset="6" :collision-padding="12" :aria-label="label">
        <div class="stack inside" tabindex="0"><slot /></div>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
.inside {
  width: 480px;
  max-height: calc(var(--reka-popover-content-available-height) - 12px);
  padding: var(--space-3);
  overflow: auto;
  outline: none;
}
</style>
