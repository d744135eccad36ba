import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import type { Place } from '#shared/findings.ts'
import type { Overview, SpotQuery, ViewTarget } from '#shared/views.ts'
import { call } from '../bridge.ts'
import { useLoad, type Load } from '../components/load.ts'
import { useOpenSession } from '../session/open-session.ts'

export type Side = 'before' | 'after'

/** Whether the timeline and the transcript show the stored log or the planned one. */
export const useSide = defineStore('side', () => {
  const open = useOpenSession()
  const afterOf = ref<string>()
  const hasAfter = computed(() => open.preview?.risk !== undefined)
  const side = computed<Side>({
    get: () => (hasAfter.value && afterOf.value === open.session?.path ? 'after' : 'before'),
    set: (value) => (afterOf.value = value === 'after' ? open.session?.path : undefined),
  })
  return { side, hasAfter }
})

export interface View extends Overview {
  target: ViewTarget
}

/** Places count in the stored file, of which only rows carry over exactly into the repaired one. */
export function queryOf({ row, path, seq, frame, bytes }: Place, { target }: View): SpotQuery {
  if (!target.after) return { origin: row, path, seq, frame, bytes }
  return { origin: row, path, seq, storedByte: row === undefined ? bytes?.[0] : undefined }
}

/** Has the open session indexed, again whenever its file, the side or the plan changes. */
export function useView(): Omit<Load<View>, 'value'> & { view: Load<View>['value'] } {
  const open = useOpenSession()
  const sides = useSide()
  const path = computed(() => open.session?.path)
  const { value: view, ...load } = useLoad(
    () => {
      const after = sides.side === 'after' ? open.options : undefined
      return path.value === undefined ? undefined : { target: { path: path.value, after }, revision: open.revision }
    },
    async ({ target }) => ({ ...(await call('viewOpen', target)), target }),
  )
  return { ...load, view }
}
