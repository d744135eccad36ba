import type { StoredSession } from '../store/session.ts'

export interface KeyedSession extends StoredSession {
  /** Stands for all that its log's diagnosis depends on but attachments: its files, its surroundings and the rules. */
  key: string
}

/** Changes when anything does that goes into the session's verdict. */
export const stateOf = ({ key, findings, failure, blocked, cachedEvents }: KeyedSession): string =>
  JSON.stringify([key, findings, failure, blocked, cachedEvents])
