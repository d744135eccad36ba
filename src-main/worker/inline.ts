import type { Run } from './pool.ts'
import type { CallOptions, Method } from './protocol.ts'
import { tasks, type Tasks } from './tasks.ts'

/** Runs a task on the calling thread. */
export const runInline = ((task: keyof Tasks, input: never, options: CallOptions<unknown> = {}) => {
  const { signal = new AbortController().signal, onUpdate } = options
  return (tasks[task] as Method)(input, { signal, report: (update) => onUpdate?.(update) })
}) as Run<Tasks>
