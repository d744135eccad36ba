import type { WorkbenchEvents } from '#shared/contract/index.ts'
import type { Location, SessionEntry } from '#shared/sessions.ts'
import type { Surroundings } from '../rules/rule.ts'
import type { StoredSession } from '../store/session.ts'
import type { Run } from '../worker/pool.ts'
import type { Tasks } from '../worker/tasks.ts'

export type Emit = <Name extends keyof WorkbenchEvents>(name: Name, payload: WorkbenchEvents[Name]) => void

export interface ListedSession {
  entry: SessionEntry
  surroundings: Surroundings
}

/** What a feature service is given. */
export interface ServiceHost {
  /** Throws for a path that is not a session of the open location. */
  session(path: string): StoredSession
  /** Most recently changed first. */
  sessions(): SessionEntry[]
  location(): Location | undefined
  emit: Emit
  /** Runs a task of `worker/tasks.ts` on the pool. */
  run: Run<Tasks>
  dataFolder: string
}
