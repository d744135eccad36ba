import { defineStore } from 'pinia'
import { ref } from 'vue'

export type Screen = 'sessions' | 'session' | 'wizard' | 'backups' | 'settings'

export const useNavigation = defineStore('navigation', () => {
  const screen = ref<Screen>('sessions')

  function go(to: Screen): void {
    screen.value = to
  }

  return { screen, go }
})
