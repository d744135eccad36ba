<script setup lang="ts">
import { Eye, FlaskConical, FolderInput, Undo2, WifiOff } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import IconDisc from '../components/IconDisc.vue'
import { t } from '../i18n.ts'
import KnownPlaces from './KnownPlaces.vue'
import OpenFailure from './OpenFailure.vue'
import { useOpener } from './opener.ts'
import PickButtons from './PickButtons.vue'

const PROMISES = { looks: Eye, undo: Undo2, offline: WifiOff }

const opener = useOpener()
</script>

<template>
  <div class="scroll centre">
    <div class="page welcome">
      <div class="stack heading">
        <h1>{{ t('start.title') }}</h1>
        <p class="muted">{{ t(opener.homes.length || opener.failure ? 'start.lead' : 'start.noHome') }}</p>
      </div>
      <OpenFailure />
      <div class="stack zone">
        <IconDisc tone="info" :icon="FolderInput" />
        <div>
          <h2>{{ t('start.drop') }}</h2>
          <p class="muted">{{ t('start.accepts') }}</p>
        </div>
        <div class="row">
          <PickButtons prominent />
          <AppButton :icon="FlaskConical" :busy="opener.busy" @click="opener.openDemo">{{ t('start.demo') }}</AppButton>
        </div>
      </div>
      <KnownPlaces />
      <ul class="plain-list promises">
        <li v-for="(icon, name) in PROMISES" :key="name">
          <strong class="row"><component :is="icon" :size="16" />{{ t(`start.promise.${name}.title`) }}</strong>
          <p class="muted small">{{ t(`start.promise.${name}.text`) }}</p>
        </li>
      </ul>
    </div>
  </div>
</template>

<style scoped>
.centre {
  display: flex;
}

.welcome {
  width: 720px;
  margin: auto;
}

.heading {
  gap: var(--space-2);
  text-align: center;
}

h1 {
  font-size: 26px;
}

.zone {
  align-items: center;
  gap: var(--space-4);
  padding: clamp(20px, 5vh, 48px) var(--space-5);
  border: 1.5px dashed var(--border-strong);
  border-radius: 16px;
  background: var(--surface);
  text-align: center;
}

.promises {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: var(--space-5);
  margin-top: var(--space-2);
}

strong {
  margin-bottom: 2px;
  font-weight: 600;
}

strong svg {
  color: var(--ok);
}
</style>
