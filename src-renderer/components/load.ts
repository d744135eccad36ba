import { ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue'
import { toFailure, type Failure } from '#shared/failures/index.ts'

export interface Load<Value> {
  /** The last answer. It stays while the next one loads, so that nothing flickers. */
  value: ShallowRef<Value | undefined>
  failure: ShallowRef<Failure | undefined>
  loading: Ref<boolean>
  reload: () => Promise<void>
}

/** Fetches again whenever `source` changes, and drops answers that were overtaken. No source, no value. */
export function useLoad<Source, Value>(
  source: () => Source | undefined,
  fetch: (source: Source) => Promise<Value>,
): Load<Value> {
  const value = shallowRef<Value>()
  const failure = shallowRef<Failure>()
  const loading = ref(false)
  let latest = 0

  async function reload(): Promise<void> {
    const turn = ++latest
    const input = source()
    loading.value = input !== undefined
    failure.value = undefined
    try {
      const answer = input === undefined ? undefined : await fetch(input)
      if (turn === latest) value.value = answer
    } catch (error) {
      if (turn !== latest) return
      value.value = undefined
      failure.value = toFailure(error)
    }
    if (turn === latest) loading.value = false
  }

  watch(source, reload, { immediate: true })
  return { value, failure, loading, reload }
}
