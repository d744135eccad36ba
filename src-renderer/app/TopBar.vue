<script setup lang="ts">
import { History, MessagesSquare, Settings } from '@lucide/vue'
import { computed } from 'vue'
import logo from '../../build/icon.svg'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import LocationSwitcher from '../start/LocationSwitcher.vue'
import { useNavigation } from './navigation.ts'

const SECTIONS = [
  { id: 'sessions', icon: MessagesSquare },
  { id: 'backups', icon: History },
  { id: 'settings', icon: Settings },
] as const

const navigation = useNavigation()
const library = useLibrary()
const section = computed(() => SECTIONS.find(({ id }) => id === navigation.screen)?.id ?? 'sessions')
</script>

<template>
  <header class="toolbar top">
    <img :src="logo" alt="" width="28" height="28" />
    <span class="name">{{ t('app.name') }}</span>
    <nav class="row grow" :aria-label="t('app.navigation')">
      <AppButton
        v-for="{ id, icon } in SECTIONS"
        :key="id"
        variant="ghost"
        :icon="icon"
        :aria-current="id === section ? 'page' : undefined"
        @click="navigation.go(id)"
      >
        {{ t(`app.${id}`) }}
      </AppButton>
    </nav>
    <LocationSwitcher v-if="library.location" :location="library.location" />
  </header>
</template>

<style scoped>
.top {
  height: 50px;
}

.name {
  margin-right: var(--space-4);
  font-weight: 600;
  white-space: nowrap;
}

nav {
  gap: var(--space-1);
  min-width: max-content;
}
</style>
