import { Context } from '@deepseek-ai/cordis'
import SessionStore, { SessionId } from '@deepseek-ai/dsh-session'
import JsonlPersistence from '@deepseek-ai/dsh-session-persistence-jsonl'

/** DSH's own v0 store (0.1.0-rc.8), as an outside judge in tests and the peer in benchmarks. */
export interface PublishedStore extends AsyncDisposable {
  listIds(): Promise<string[]>
  /** Reads and validates a whole session without writing; rejects with DSH's own error. */
  inspect(id: string): Promise<{ events: readonly { type: string; seq: number; data: unknown }[] }>
}

export async function openPublishedStore(root: string): Promise<PublishedStore> {
  const context = new Context()
  const sessions = await context.plugin(SessionStore)
  const persistence = await context.plugin(JsonlPersistence, { root })
  const store = context.sessionPersistence
  return {
    listIds: async () => (await store.list()).map((header) => header.id),
    inspect: (id) => store.inspect(SessionId(id)),
    async [Symbol.asyncDispose](): Promise<void> {
      await persistence.dispose()
      await sessions.dispose()
    },
  }
}
