import type { StoredSession } from '../store/session.ts'
import type { Inputs } from '../store/inputs.ts'

export interface KeyedSession extends StoredSession {
  /** Stands for all that its log's diagnosis depends on but attachments: its files, its surroundings and the rules. */
  key: string
  /** Its attachments as they now are, if one has come or gone since it was diagnosed. */
  outdated?: Inputs
}

/** Changes when anything does that goes into the session's verdict. */
export const stateOf = ({ key, findings, failure, blocked, cachedEvents, outdated }: KeyedSession): string =>
  JSON.stringify([key, findings, failure, blocked, cachedEvents, outdated])
