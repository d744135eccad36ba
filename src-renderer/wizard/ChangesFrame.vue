<script setup lang="ts">
import { ShieldCheck } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useWizard } from './wizard.ts'
import WizardFrame from './WizardFrame.vue'

defineProps<{ action: string; wide?: boolean; note?: string; danger?: boolean; busy?: boolean }>()
const wizard = useWizard()
</script>

<template>
  <WizardFrame :wide="wide" :note="note ?? t('wizard.nothingYet')">
    <slot />
    <template #aside>
      <AppButton size="large" variant="ghost" @click="wizard.leave">{{ t('components.cancel') }}</AppButton>
    </template>
    <template #other>
      <AppButton size="large" @click="wizard.back">{{ t('wizard.back') }}</AppButton>
    </template>
    <template #main>
      <AppButton
        size="large"
        :variant="danger ? 'danger' : 'primary'"
        :icon="ShieldCheck"
        :busy="busy"
        :disabled="!wizard.ready"
        @click="wizard.repair"
      >
        {{ action }}
      </AppButton>
    </template>
  </WizardFrame>
</template>
