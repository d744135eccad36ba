import { ref, shallowRef, type Ref, type ShallowRef } from 'vue'
import { toFailure, type Failure } from '#shared/failures/index.ts'

export interface Saved {
  path: string
  bytes: number
  redactions?: number
}

export interface Saving {
  busy: Ref<boolean>
  outcome: ShallowRef<Saved | Failure | null>
  start: () => Promise<void>
}

/** `save` answers null when its dialog is cancelled. */
export function useSaving(save: () => Promise<Saved | null>): Saving {
  const busy = ref(false)
  const outcome = shallowRef<Saved | Failure | null>(null)

  async function start(): Promise<void> {
    if (busy.value) return
    busy.value = true
    outcome.value = null
    outcome.value = await save().catch(toFailure)
    busy.value = false
  }

  return { busy, outcome, start }
}
