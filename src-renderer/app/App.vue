<script setup lang="ts">
import { defineAsyncComponent } from 'vue'
import RestoreDialog from '../backups/RestoreDialog.vue'
import LoadingState from '../components/LoadingState.vue'
import ToastHost from '../components/ToastHost.vue'
import { t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import SessionsScreen from '../sessions/SessionsScreen.vue'
import DropOverlay from '../start/DropOverlay.vue'
import OpenFailure from '../start/OpenFailure.vue'
import { useOpener } from '../start/opener.ts'
import WelcomeScreen from '../start/WelcomeScreen.vue'
import WizardBanner from '../wizard/WizardBanner.vue'
import { followCommands } from './commands.ts'
import { useNavigation } from './navigation.ts'
import TopBar from './TopBar.vue'

const SCREENS = {
  session: defineAsyncComponent(() => import('../session/SessionScreen.vue')),
  wizard: defineAsyncComponent(() => import('../wizard/WizardScreen.vue')),
  backups: defineAsyncComponent(() => import('../backups/BackupsScreen.vue')),
  settings: defineAsyncComponent(() => import('../settings/SettingsScreen.vue')),
}

const navigation = useNavigation()
const library = useLibrary()
const opener = useOpener()

followCommands()
void opener.start()
</script>

<template>
  <div class="pane">
    <TopBar />
    <main class="pane">
      <OpenFailure v-if="library.location" class="failure" />
      <WizardBanner />
      <div class="screens">
        <!-- The list stays laid out behind other screens, and so keeps its scroll position. -->
        <div class="pane list" :inert="navigation.screen !== 'sessions'">
          <SessionsScreen v-if="library.location" :key="library.location.path" />
          <LoadingState v-else-if="opener.starting" :text="t('start.searching')" />
          <WelcomeScreen v-else />
        </div>
        <component :is="SCREENS[navigation.screen]" v-if="navigation.screen !== 'sessions'" />
      </div>
    </main>
    <RestoreDialog />
    <DropOverlay />
    <ToastHost />
  </div>
</template>

<style scoped>
.failure {
  margin: var(--space-2) var(--space-4);
}

.screens {
  position: relative;
  flex: 1;
  min-height: 0;
}

.list[inert] {
  position: absolute;
  inset: 0;
  visibility: hidden;
}
</style>
