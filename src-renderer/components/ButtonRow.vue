<script setup lang="ts">
import { useSettings } from '../app/settings.ts'

/** Windows puts a dialog's main button first; macOS and Linux put it last. */
const mainFirst = useSettings().startup.platform === 'win32'
</script>

<template>
  <div class="row buttons">
    <slot v-if="mainFirst" name="main" />
    <slot />
    <slot v-if="!mainFirst" name="main" />
  </div>
</template>

<style scoped>
.buttons {
  justify-content: flex-end;
}
</style>
