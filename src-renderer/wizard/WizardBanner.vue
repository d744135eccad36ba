<script setup lang="ts">
import { Wrench } from '@lucide/vue'
import { computed } from 'vue'
import { useNavigation } from '../app/navigation.ts'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'
import { useWizard } from './wizard.ts'

const wizard = useWizard()
const navigation = useNavigation()
const open = useOpenSession()

/** The session's own page has the way back as its main button. */
const shown = computed(() => {
  const onItsPage = navigation.screen === 'session' && open.session?.path === wizard.sessionPath
  return navigation.screen !== 'wizard' && !(onItsPage && wizard.underWay)
})
const phase = computed(() => (wizard.state?.step === 'running' ? 'running' : wizard.underWay ? 'waiting' : 'ended'))
</script>

<template>
  <div v-if="wizard.state && shown" class="toolbar banner" role="status">
    <Wrench :size="16" />
    <span class="grow truncate">{{ t(`wizard.banner.${phase}`) }}</span>
    <AppButton size="small" variant="primary" @click="wizard.resume">{{ t('wizard.resume') }}</AppButton>
    <AppButton v-if="phase !== 'running'" size="small" @click="wizard.close">
      {{ t(wizard.underWay ? 'components.cancel' : 'components.close') }}
    </AppButton>
  </div>
</template>

<style scoped>
.banner {
  min-height: 0;
  background: var(--accent-soft);
}
</style>
