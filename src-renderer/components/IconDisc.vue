<script setup lang="ts">
import type { LucideIcon } from '@lucide/vue'
import { TONE_ICONS, type Tone } from './tones.ts'

defineProps<{ tone: Tone; icon?: LucideIcon }>()
</script>

<template>
  <span class="disc" :class="`tone-${tone}`"><component :is="icon ?? TONE_ICONS[tone]" :size="22" /></span>
</template>

<style scoped>
.disc {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 44px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
}
</style>
