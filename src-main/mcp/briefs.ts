import { catalogue } from '#shared/catalogue/index.ts'
import { describeFailure, type Failure } from '#shared/failures/index.ts'
import type { Finding } from '#shared/findings.ts'
import type { Session } from '#shared/sessions.ts'
import { MAX_TARGET } from '../health/outcome.ts'

// The engine shortens what it quotes from a log, and half a key is one that the redactor no longer knows.
// So nothing that may have been shortened is passed on.

const FINDINGS_SHOWN = 30
const PLACES_SHOWN = 3

/** No title or target is cut to less than this. */
export const ifWhole = (text: string | undefined): string | undefined =>
  text === undefined || text.length < MAX_TARGET ? text : '(too long to show)'

export const explained = (failure: Failure | undefined): string | undefined => failure && describeFailure(failure, 'en')

function findingBrief({ code, severity, risk, count, places }: Finding): object {
  const { title, what, repair } = catalogue[code].en
  const where = places.slice(0, PLACES_SHOWN).map(({ frame, row, seq, bytes }) => ({ frame, row, seq, bytes }))
  return { code, severity, risk, count, title, what, repair, where }
}

export const findingBriefs = (findings: Finding[]): { findings: object[]; moreFindings?: number } => ({
  findings: findings.slice(0, FINDINGS_SHOWN).map(findingBrief),
  moreFindings: findings.length > FINDINGS_SHOWN ? findings.length - FINDINGS_SHOWN : undefined,
})

export const sessionBrief = (session: Session): object => ({
  id: session.id,
  title: ifWhole(session.title),
  project: session.cwd,
  parentId: session.parentId,
  modifiedAt: new Date(session.modifiedAt).toISOString(),
  formatVersion: session.formatVersion,
  bytes: session.size,
  turns: session.turns,
  verdict: session.verdict,
  opens: session.opens,
  risk: session.risk,
  notChecked: explained(session.failure),
})
