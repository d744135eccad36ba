import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { toFailure } from '#shared/failures/index.ts'
import { call } from '../bridge.ts'
import { failureText, t } from '../i18n.ts'

interface Toast {
  tone: 'ok' | 'info' | 'error'
  text: string
}

const SHOWN_MS = { ok: 3000, info: 8000 }

/** One short message at a time. News goes by itself; a failure stays until it is closed. */
export const useToasts = defineStore('toasts', () => {
  const current = shallowRef<Toast>()

  function dismiss(): void {
    current.value = undefined
  }

  function say(text: string, tone: keyof typeof SHOWN_MS = 'ok'): void {
    const toast = (current.value = { tone, text })
    setTimeout(() => current.value === toast && dismiss(), SHOWN_MS[tone])
  }

  function warn(text: string): void {
    current.value = { tone: 'error', text }
  }

  const fail = (error: unknown): void => warn(failureText(toFailure(error)))

  async function copy(text: string): Promise<void> {
    await call('copyText', { text })
    say(t('components.copied'))
  }

  return { current, dismiss, say, warn, fail, copy }
})
