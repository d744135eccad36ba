import type { Failure } from '#shared/failures/index.ts'
import type { Finding } from '#shared/findings.ts'
import { needsRepair, type Judge, type Session } from '#shared/sessions.ts'
import type { Referee, Ruling } from './protocol.ts'

/** What an installed DSH's codec makes of a log's rows, or why it could not be asked. */
export type Opinion = Ruling | { failure: Failure }

export type VerifiedSession = Session & { referee?: Opinion }

export const judgeOf = (referee: Referee): Judge => ({ by: 'referee', dshVersion: referee.version })

/**
 * The codec knows nothing of frames, folders or resuming, so its acceptance cannot overturn a built-in refusal.
 * Its refusal does overturn a built-in acceptance.
 */
export function withOpinion(session: Session, referee: Referee, opinion: Opinion | undefined): VerifiedSession {
  if (!opinion) return session
  const heard = { ...session, referee: opinion }
  if ('failure' in opinion) return heard
  const judge = judgeOf(referee)
  if (opinion.refusal === undefined) return session.opens ? { ...heard, judge } : heard
  if (!session.opens) return { ...heard, judge }
  const finding: Finding = {
    id: 'referee-refuses',
    code: 'referee-refuses',
    severity: 'error',
    count: 1,
    places: [],
    params: { version: referee.version },
    dshSays: opinion.refusal,
  }
  const verdict = needsRepair(session.verdict) ? session.verdict : 'unrepairable'
  return { ...heard, judge, verdict, opens: false, findings: [...session.findings, finding] }
}
