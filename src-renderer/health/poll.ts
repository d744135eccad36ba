import { onScopeDispose, shallowRef, type ShallowRef } from 'vue'
import { toFailure, type Failure } from '#shared/failures/index.ts'
import { POLL_EVERY_MS, type Health } from '#shared/health.ts'
import { call } from '../bridge.ts'

interface Polled {
  /** Undefined until the first answer; null when there is no session to follow. */
  health: ShallowRef<Health | null | undefined>
  failure: ShallowRef<Failure | undefined>
}

/** Keeps asking while the calling component lives. Without a path it follows the most recently active session. */
export function useHealth(path?: string): Polled {
  const health = shallowRef<Health | null>()
  const failure = shallowRef<Failure>()
  let wanted = true

  async function poll(): Promise<void> {
    if (!wanted) return
    try {
      health.value = await call('health', { path })
      failure.value = undefined
    } catch (error) {
      failure.value = toFailure(error)
    }
    setTimeout(() => void poll(), POLL_EVERY_MS)
  }

  void poll()
  onScopeDispose(() => (wanted = false))
  return { health, failure }
}
