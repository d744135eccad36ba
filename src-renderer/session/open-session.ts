import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, shallowRef } from 'vue'
import { errorsFirst, type Finding, type Place } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import type { Session } from '#shared/sessions.ts'
import { useNavigation } from '../app/navigation.ts'
import { call, on } from '../bridge.ts'
import { useLoad } from '../components/load.ts'

export type SessionTab = 'findings' | 'timeline' | 'transcript' | 'health' | 'tools'

const DEFAULT_PLAN: PlanOptions = {}

/** The session on screen, the plan chosen for it, and the one selection that all its tabs share. */
export const useOpenSession = defineStore('open-session', () => {
  const navigation = useNavigation()
  const session = shallowRef<Session>()
  const tab = ref<SessionTab>('findings')
  const place = shallowRef<Place>()
  const findingId = ref<string>()

  /** Kept by path, so that a look at another session loses no choice. */
  const chosen = shallowReactive(new Map<string, PlanOptions>())
  const optionsOf = (logPath: string): PlanOptions => chosen.get(logPath) ?? DEFAULT_PLAN
  const choose = (logPath: string, next: PlanOptions): void => void chosen.set(logPath, next)
  const options = computed<PlanOptions>({
    get: () => (session.value ? optionsOf(session.value.path) : DEFAULT_PLAN),
    set: (value) => choose(session.value!.path, value),
  })

  const path = computed(() => session.value?.path)
  /** Changes whenever the file does. */
  const revision = computed(() => session.value && `${session.value.size}:${session.value.modifiedAt}`)
  const readable = computed(() => !!session.value && !session.value.failure && session.value.verdict !== 'too-new')

  /** An installed DSH can add a finding to a file that has not changed. */
  const findingIds = computed(() => session.value?.findings.map(({ id }) => id).join())

  const plan = useLoad(
    () =>
      readable.value
        ? { path: path.value!, options: options.value, revision: revision.value, findingIds: findingIds.value }
        : undefined,
    ({ path, options }) => call('preview', { path, options }),
  )
  const preview = computed(() => (plan.value.value?.path === path.value ? plan.value.value : undefined))

  const findings = computed(() => {
    const judged = session.value?.findings ?? []
    const planned = preview.value?.findings ?? judged
    // A plan knows nothing of a refusal for which there is no repair.
    const refusal = judged.filter(
      ({ id, code }) => code === 'referee-refuses' && !planned.some((other) => other.id === id),
    )
    return [...planned, ...refusal].sort(errorsFirst)
  })
  const finding = computed<Finding | undefined>({
    get: () => findings.value.find(({ id }) => id === findingId.value) ?? findings.value[0],
    set: (value) => (findingId.value = value?.id),
  })

  /** Makes it the open session without leaving the current screen. */
  function select(next: Session): void {
    if (next.path !== path.value) {
      tab.value = 'findings'
      place.value = findingId.value = undefined
    }
    session.value = next
  }

  /** Selects a place in every tab, and brings one of them up. */
  function show(where: Place | undefined, inTab: SessionTab = 'timeline'): void {
    place.value = where && { ...where }
    tab.value = inTab
    navigation.go('session')
  }

  on('diagnosed', (sessions) => (session.value = sessions.find((next) => next.path === path.value) ?? session.value))

  return {
    session,
    revision,
    options,
    preview,
    planning: plan.loading,
    planFailure: plan.failure,
    replan: plan.reload,
    findings,
    finding,
    place,
    tab,
    select,
    show,
    optionsOf,
    choose,
  }
})
