import { defineStore } from 'pinia'
import { ref, shallowRef, watchEffect } from 'vue'
import type { Settings, Startup } from '#shared/contract/desktop.ts'
import { languageOf } from '#shared/language.ts'
import { call, on } from '../bridge.ts'
import { i18n, t } from '../i18n.ts'

/** `load` finishes before anything is mounted. */
export const useSettings = defineStore('settings', () => {
  const startup = shallowRef<Startup>(undefined!)
  const values = shallowRef<Settings>(undefined!)

  const darkQuery = matchMedia('(prefers-color-scheme: dark)')
  const systemIsDark = ref(darkQuery.matches)
  darkQuery.addEventListener('change', ({ matches }) => (systemIsDark.value = matches))

  function dressPage(): void {
    const { language, theme } = values.value
    const page = document.documentElement
    page.lang = i18n.global.locale.value = language === 'system' ? languageOf(startup.value.systemLocale) : language
    page.dataset.theme = theme === 'system' ? (systemIsDark.value ? 'dark' : 'light') : theme
    document.title = t('app.name')
  }

  async function load(): Promise<void> {
    startup.value = await call('startup')
    values.value = startup.value.settings
    watchEffect(dressPage)
  }

  async function save(changes: Partial<Settings>): Promise<void> {
    values.value = await call('saveSettings', changes)
  }

  async function pickReferee(): Promise<void> {
    values.value = await call('pickReferee')
  }

  on('settings', (settings) => (values.value = settings))

  return { startup, values, load, save, pickReferee }
})
