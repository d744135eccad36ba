<script setup lang="ts">
import { Check, Clock, House } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useSettings } from '../app/settings.ts'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'
import { useOpener } from './opener.ts'

const RECENT_SHOWN = 5

const opener = useOpener()
const library = useLibrary()
const settings = useSettings()
const typed = ref('')

const groups = computed(() => {
  const homes = opener.homes.map(({ path, sessions }) => ({ path, note: t('sessions.count', { count: sessions }) }))
  const recent = settings.values.recentPaths
    .filter((path) => !homes.some((home) => home.path === path))
    .slice(0, RECENT_SHOWN)
    .map((path) => ({ path, note: '' }))
  return [
    { name: 'homes', icon: House, places: homes },
    { name: 'recent', icon: Clock, places: recent },
  ].filter(({ places }) => places.length)
})

/** Windows' "Copy as path" puts quotes around it. */
const typedPath = computed(() => typed.value.trim().replace(/^(["'])(.*)\1$/, '$2'))
</script>

<template>
  <div v-for="{ name, icon, places } in groups" :key="name">
    <p class="label">{{ t(`start.${name}`) }}</p>
    <button v-for="{ path, note } in places" :key="path" class="row place" :title="path" @click="opener.open(path)">
      <component :is="path === library.location?.path ? Check : icon" class="muted" :size="16" />
      <span class="grow truncate">{{ path }}</span>
      <span class="muted small">{{ note }}</span>
    </button>
  </div>
  <form class="row" @submit.prevent="opener.open(typedPath)">
    <input
      v-model="typed"
      class="field grow"
      spellcheck="false"
      :aria-label="t('start.path')"
      :placeholder="t('start.pathHint')"
    />
    <AppButton type="submit" :disabled="!typedPath">{{ t('start.open') }}</AppButton>
  </form>
</template>

<style scoped>
.label {
  margin-bottom: var(--space-1);
}

.place {
  width: 100%;
  height: var(--control);
  padding: 0 var(--space-2);
  border-radius: var(--radius);
}

.place:hover {
  background: var(--surface-hover);
}
</style>
