import type { CallContext, Method } from './protocol.ts'

/** Loads a task's module at its first call, so that a worker pays only for what it runs. */
function lazy<Input, Output, Update = never>(
  load: () => Promise<(input: Input, context: CallContext<Update>) => Output>,
): (input: Input, context: CallContext<Update>) => Promise<Awaited<Output>> {
  return async (input, context): Promise<Awaited<Output>> => await (await load())(input, context)
}

/** The stateless work that the pool runs. */
export const tasks = {} satisfies Record<string, Method>

export type Tasks = typeof tasks
