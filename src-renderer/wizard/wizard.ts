import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { toFailure, type Failure } from '#shared/failures/index.ts'
import { exceeds, type Risk } from '#shared/findings.ts'
import type { BatchResult, PlanOptions, Progress } from '#shared/plans.ts'
import type { Session } from '#shared/sessions.ts'
import { useNavigation } from '../app/navigation.ts'
import { call, on } from '../bridge.ts'
import { useLoad } from '../components/load.ts'
import { useOpenSession } from '../session/open-session.ts'
import { useLibrary } from '../sessions/library.ts'

export type Target =
  /** `before` is what the session's options were, to put back when a requested change is dropped. */
  | { kind: 'session'; session: Session; before?: PlanOptions }
  | { kind: 'store'; root: string }
  | { kind: 'batch'; sessions: Session[] }

export type WizardState = { target: Target } & (
  | { step: 'review' }
  | { step: 'changes' }
  | { step: 'running'; progress?: Progress; cancelling: boolean }
  | { step: 'result'; result: BatchResult }
  /** The call itself failed, so there is no outcome to show. */
  | { step: 'failed'; failure: Failure }
)

/** The state outlives the screen, so the user can look at anything else and come back. */
export const useWizard = defineStore('wizard', () => {
  const navigation = useNavigation()
  const library = useLibrary()
  const open = useOpenSession()

  const state = shallowRef<WizardState>()
  const storeOptions = shallowRef<PlanOptions>({})
  /** A batch never takes high risk: that needs the consent of someone who has seen the plan. */
  const batchRisk = ref<Exclude<Risk, 'high'>>('low')
  /** Consent is to one plan, and lapses when the plan changes. */
  const consentedPlan = ref<string>()

  const target = computed(() => state.value?.target)
  const sessionPath = computed(() => (target.value?.kind === 'session' ? target.value.session.path : undefined))
  /** The user asked for a change, as opposed to the repair of a fault. */
  const isChange = computed(() => target.value?.kind === 'session' && !!target.value.before)
  const underWay = computed(() => ['review', 'changes', 'running'].includes(state.value?.step ?? ''))

  const storePlan = useLoad(
    () => (target.value?.kind === 'store' ? { path: target.value.root, options: storeOptions.value } : undefined),
    (input) => call('preview', input),
  )
  const plan = computed(() =>
    target.value?.kind === 'store'
      ? { preview: storePlan.value.value, loading: storePlan.loading.value, failure: storePlan.failure.value }
      : { preview: open.preview, loading: open.planning, failure: open.planFailure },
  )
  const replan = (): Promise<void> => (target.value?.kind === 'store' ? storePlan.reload() : open.replan())

  const options = computed<PlanOptions>({
    get: () => (target.value?.kind === 'store' ? storeOptions.value : open.options),
    set: (value) => (target.value?.kind === 'store' ? (storeOptions.value = value) : (open.options = value)),
  })

  const batch = computed(() =>
    target.value?.kind === 'batch'
      ? target.value.sessions.filter(({ risk = 'low' }) => !exceeds(risk, batchRisk.value))
      : [],
  )

  const consented = computed({
    get: () => !!plan.value.preview && consentedPlan.value === plan.value.preview.planId,
    set: (given) => (consentedPlan.value = given ? plan.value.preview?.planId : undefined),
  })

  const ready = computed(() => {
    if (target.value?.kind === 'batch') return batch.value.length > 0
    const { preview, loading } = plan.value
    if (loading || !preview?.risk || !preview.publishable || preview.blockedBy) return false
    return preview.risk !== 'high' || consented.value
  })

  function resume(): void {
    if (target.value?.kind === 'session') open.select(library.diagnosed(sessionPath.value!) ?? target.value.session)
    navigation.go('wizard')
  }

  /** Ends the wizard, unless it is writing. */
  function close(): void {
    if (state.value?.step === 'running') return
    if (target.value?.kind === 'session' && target.value.before) open.choose(sessionPath.value!, target.value.before)
    state.value = undefined
  }

  function leave(): void {
    const stillListed = library.items.some(({ path }) => path === sessionPath.value)
    navigation.go(stillListed && open.session?.path === sessionPath.value ? 'session' : 'sessions')
    close()
  }

  function begin(prepare: () => Target): void {
    close()
    if (!state.value) {
      consentedPlan.value = undefined
      state.value = { step: 'review', target: prepare() }
    }
    resume()
  }

  /** With `requested` options, such as a transform, in place of those chosen on the session's page. */
  function startSession(session: Session, requested?: PlanOptions): void {
    begin(() => {
      const before = requested && open.optionsOf(session.path)
      if (requested) open.choose(session.path, requested)
      return { kind: 'session', session, before }
    })
  }

  function startStore(root: string): void {
    begin(() => {
      storeOptions.value = {}
      return { kind: 'store', root }
    })
  }

  function startMany(sessions: Session[]): void {
    if (!sessions.length) return
    if (sessions.length === 1) return startSession(sessions[0]!)
    begin(() => {
      batchRisk.value = 'low'
      return { kind: 'batch', sessions }
    })
  }

  /** Also the way to try again. The plan is made anew, since DSH may have been started or quit meanwhile. */
  function showChanges(): void {
    state.value = { step: 'changes', target: target.value! }
    if (target.value!.kind !== 'batch') void replan()
  }

  function back(): void {
    if (state.value?.step === 'changes') state.value = { step: 'review', target: state.value.target }
    else if (state.value?.step !== 'running') leave()
  }

  async function repair(): Promise<void> {
    if (state.value?.step !== 'changes' || !ready.value) return
    const { target } = state.value
    const applied =
      target.kind === 'batch'
        ? call('applyAll', { paths: batch.value.map(({ path }) => path), maxRisk: batchRisk.value })
        : call('apply', { planId: plan.value.preview!.planId, maxRisk: consented.value ? 'high' : 'medium' })
    state.value = { step: 'running', target, cancelling: false }
    try {
      const result = await applied
      const repaired = result.outcomes.filter((outcome) => outcome.status === 'repaired')
      for (const { path } of repaired) open.choose(path, {})
      library.record(repaired.flatMap(({ after }) => after ?? []))
      state.value = { step: 'result', target, result }
    } catch (error) {
      state.value = { step: 'failed', target, failure: toFailure(error) }
    }
  }

  async function cancel(): Promise<void> {
    if (state.value?.step !== 'running') return
    state.value = { ...state.value, cancelling: true }
    await call('cancel')
  }

  on('progress', (progress) => state.value?.step === 'running' && (state.value = { ...state.value, progress }))

  return {
    ...{ state, sessionPath, isChange, underWay, plan, options, batchRisk, batch, consented, ready },
    ...{ startSession, startStore, startMany, resume, showChanges, back, replan, repair, cancel, leave, close },
  }
})
