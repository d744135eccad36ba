<script setup lang="ts">
import { Wrench } from '@lucide/vue'
import type { Finding } from '#shared/findings.ts'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { TOOLS_FOR, useTools } from './tools.ts'

defineProps<{ finding: Finding }>()
const tools = useTools()
</script>

<template>
  <p v-if="TOOLS_FOR[finding.code]" class="row wrap">
    <AppButton v-for="id in TOOLS_FOR[finding.code]" :key="id" :icon="Wrench" @click="tools.show(id)">
      {{ t(`tools.${id}.name`) }}…
    </AppButton>
  </p>
</template>

<style scoped>
p {
  padding-top: var(--space-1);
}
</style>
