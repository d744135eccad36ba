<script setup lang="ts">
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useWizard } from './wizard.ts'
import WizardFrame from './WizardFrame.vue'

defineProps<{ title: string; lead: string }>()
const wizard = useWizard()
</script>

<template>
  <WizardFrame :note="t('wizard.nothingYet')">
    <div>
      <h2 tabindex="-1">{{ title }}</h2>
      <p class="muted">{{ lead }}</p>
    </div>
    <slot />
    <template #aside>
      <AppButton size="large" variant="ghost" @click="wizard.leave">{{ t('components.cancel') }}</AppButton>
    </template>
    <template #main>
      <AppButton size="large" variant="primary" @click="wizard.showChanges">{{ t('wizard.seeChanges') }}</AppButton>
    </template>
  </WizardFrame>
</template>

<style scoped>
h2 {
  margin-bottom: var(--space-1);
  font-size: var(--text-xl);
}
</style>
