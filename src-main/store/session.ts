import type { Failure } from '#shared/failures/index.ts'
import { errorsFirst, higherRisk, isError, type Finding } from '#shared/findings.ts'
import { unchecked, type Diagnosis, type Session, type SessionEntry, type Verdict } from '#shared/sessions.ts'
import type { Surroundings } from '../rules/rule.ts'

/** A session as its store shows it. */
export interface StoredSession {
  entry: SessionEntry
  /** Changes with the log and its older generations. */
  identity: string
  surroundings: Surroundings
  /** The faults of the store that concern it. */
  findings: Finding[]
  /** The store keeps DSH from listing or opening it, whatever its log holds. */
  blocked: boolean
  /** Why it cannot be checked. */
  failure?: Failure
  /** The logs of its listed children. */
  childLogs: string[]
  /** How many events DSH's cache has seen in it. */
  cachedEvents?: number
  root?: string
  home?: string
}

function lostFrames({ cachedEvents = 0, entry }: StoredSession, { events, verdict }: Diagnosis): Finding[] {
  if (cachedEvents <= events || !['ok', 'unmigrated', 'empty'].includes(verdict)) return []
  const code = 'lost-trailing-frames'
  return [
    { id: code, code, severity: 'advice', count: 1, places: [{ file: entry.path }], params: { cachedEvents, events } },
  ]
}

/** The log's own diagnosis joined with what the store adds. A session with a `failure` needs no diagnosis. */
export function withStoreFindings(stored: StoredSession, diagnosis: Diagnosis | undefined): Session {
  const { entry, failure, blocked } = stored
  if (failure || !diagnosis) return { ...entry, ...unchecked(failure), findings: stored.findings }
  // The store's finding says the same as the log's, and has a repair.
  const moves = stored.findings.some(({ code }) => code === 'foreign-session')
  const own = diagnosis.findings.filter(({ code }) => !moves || code !== 'header-cwd-foreign')
  const findings = [...stored.findings, ...own, ...lostFrames(stored, diagnosis)]
  const errors = stored.findings.filter(isError)
  const mendable = findings.filter(isError).every(({ risk }) => risk)

  const givesWay = errors.some(({ choices }) => choices?.[0] === 'keep-other')
  const beyondRepair = diagnosis.verdict === 'corrupt' || (diagnosis.verdict === 'unrepairable' && !moves)
  let verdict: Verdict = diagnosis.verdict
  if (errors.length > 0 && verdict !== 'unknown' && verdict !== 'too-new') {
    if (givesWay || (mendable && !beyondRepair)) verdict = 'repairable'
    else if (!beyondRepair) verdict = 'unrepairable'
  }
  // Several spreads in one literal are slow, and this runs for every session.
  return Object.assign({}, entry, diagnosis, {
    verdict,
    opens: blocked && diagnosis.opens !== null ? false : diagnosis.opens,
    findings: findings.sort(errorsFirst),
    risk: errors.some(({ risk }) => risk) ? higherRisk(diagnosis.risk, 'medium') : diagnosis.risk,
  })
}
