import { getCurrentScope, onScopeDispose } from 'vue'
import type { Events, Parcel, RouteName, Routes } from '#shared/contract/index.ts'
import type { InputOf, OutputOf } from '#shared/contract/route.ts'
import { WorkbenchError } from '#shared/failures/index.ts'

const unpack = <Content>([content]: Parcel<Content>): Content => content!

/** Asks the main process. Throws a `WorkbenchError` when it could not do the work. */
export async function call<Name extends RouteName>(
  name: Name,
  ...[input]: undefined extends InputOf<Routes[Name]> ? [input?: InputOf<Routes[Name]>] : [input: InputOf<Routes[Name]>]
): Promise<OutputOf<Routes[Name]>> {
  // Vue's reactive proxies cannot cross IPC.
  const plain = (input && JSON.parse(JSON.stringify(input))) as InputOf<Routes[Name]>
  const reply = unpack(await window.workbench.invoke(name, plain))
  if (!reply.ok) throw new WorkbenchError(reply.failure.code, reply.failure.params)
  return reply.value
}

/** Listens for as long as the calling component or store lives. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const stop = window.workbench.on(name, (parcel) => listener(unpack(parcel)))
  if (getCurrentScope()) onScopeDispose(stop)
  return stop
}
