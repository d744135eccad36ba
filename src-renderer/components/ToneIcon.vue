<script setup lang="ts">
import { TONE_ICONS, type Tone } from './tones.ts'

const { size = 16 } = defineProps<{ tone: Tone; size?: number }>()
</script>

<template>
  <component :is="TONE_ICONS[tone]" class="tone-icon" :class="`tone-${tone}`" :size="size" />
</template>

<style scoped>
.tone-icon {
  color: var(--tone);
}
</style>
