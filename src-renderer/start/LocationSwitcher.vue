<script setup lang="ts">
import { ChevronDown, FlaskConical, Folder } from '@lucide/vue'
import { ref, watch } from 'vue'
import type { Location } from '#shared/sessions.ts'
import AppButton from '../components/AppButton.vue'
import AppPopover from '../components/AppPopover.vue'
import { t } from '../i18n.ts'
import { lastSegment } from '../sessions/naming.ts'
import KnownPlaces from './KnownPlaces.vue'
import { useOpener } from './opener.ts'
import PickButtons from './PickButtons.vue'

defineProps<{ location: Location }>()

const opener = useOpener()
const shown = ref(false)

watch(shown, (isShown) => isShown && opener.findHomes())
watch(
  () => opener.busy,
  () => (shown.value = false),
)
</script>

<template>
  <AppPopover v-model:open="shown" :label="t('start.switch')">
    <template #trigger>
      <AppButton
        class="current"
        :icon="location.demo ? FlaskConical : Folder"
        :busy="opener.busy"
        :title="location.path"
      >
        <span class="sr-only">{{ t('start.switch') }}</span>
        <span>{{ t(`start.kind.${location.demo ? 'demo' : location.kind}`) }}</span>
        <span v-if="!location.demo" class="truncate muted">{{ lastSegment(location.path) }}</span>
        <ChevronDown class="muted" :size="14" />
      </AppButton>
    </template>
    <KnownPlaces />
    <div class="row wrap">
      <PickButtons />
      <AppButton variant="ghost" :icon="FlaskConical" @click="opener.openDemo">{{ t('start.demo') }}</AppButton>
    </div>
  </AppPopover>
</template>

<style scoped>
.current.button {
  flex: 0 1 auto;
  max-width: 360px;
}
</style>
