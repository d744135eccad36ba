import type { Failure } from '#shared/failures/index.ts'

/** What a method is given beside its input. */
export interface CallContext<Update = never> {
  signal: AbortSignal
  /** Sends progress or a partial result to the caller's `onUpdate`. */
  report: (update: Update) => void
}

export interface CallOptions<Update> {
  /** Aborts the method's own `signal`. The call still ends with what the method returns or throws. */
  signal?: AbortSignal
  onUpdate?: (update: Update) => void
}

/** Inputs, outputs and updates are copied between threads, so they are plain data. A Buffer arrives as a Uint8Array. */
export type Method = (input: never, context: CallContext<unknown>) => unknown

export type InputOfMethod<M extends Method> = Parameters<M>[0]
export type OutputOfMethod<M extends Method> = Awaited<ReturnType<M>>
export type UpdateOfMethod<M extends Method> = Parameters<M>[1] extends CallContext<infer Update> ? Update : never

export type Request = { id: number; method: string; input: unknown } | { id: number; cancel: true }

export type Response = { id: number } & ({ update: unknown } | { output: unknown } | { failure: Failure })
