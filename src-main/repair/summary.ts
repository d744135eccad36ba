import { higherRisk, MAX_PLACES, type Risk } from '#shared/findings.ts'
import { asObject } from '#shared/json.ts'
import type { PlanSummary } from '#shared/plans.ts'
import { BUILT_IN_JUDGE, type Diagnosis, type Verdict } from '#shared/sessions.ts'
import { clip } from '#shared/text.ts'
import { CURRENT_VERSION } from '../log/log.ts'
import { saidIn } from './proof.ts'
import type { Settled, Source } from './settle.ts'

const EXCERPT_LENGTH = 200

function riskOf({ findings, repairs, declarations }: Settled, setsAside: boolean): Risk | undefined {
  const risks = findings.flatMap(({ id, risk }) => (repairs.has(id) && risk ? [risk] : []))
  // Consent follows from what the edits do to the conversation, whatever a rule says of itself.
  if (declarations.some(({ difference }) => difference === 'reworded')) risks.push('medium')
  if (setsAside) risks.push('high')
  if (repairs.size > 0) risks.push('low')
  return risks.reduce<Risk | undefined>(higherRisk, undefined)
}

async function listSetAside({ declarations }: Settled, { log }: Source): Promise<PlanSummary['setAside']> {
  const rows = new Set(declarations.flatMap(({ origin, difference }) => (difference === 'set-aside' ? origin : [])))
  const listed: PlanSummary['setAside'] = []
  if (rows.size === 0) return listed
  for await (const batch of log.rows()) {
    for (const row of batch) {
      const [text] = rows.has(row.origin) ? saidIn(row) : []
      const type = asObject(row.value).type as string
      if (text) listed.push({ row: row.origin, type, excerpt: clip(text, EXCERPT_LENGTH) })
      if (listed.length === MAX_PLACES) return listed
    }
  }
  return listed
}

/** What a settled log means to the user: its verdict, and its plan. */
export async function summarise(settled: Settled, source: Source): Promise<[Diagnosis, PlanSummary]> {
  const { opens, findings, remaining, survey } = settled
  const setAside = await listSetAside(settled, source)
  // A copy leaves the original where it is, so the turns it does without are not set aside.
  const risk = riskOf(settled, setAside.length > 0 && source.options?.transform?.kind !== 'copy')
  const onlySkippedRemain = remaining.every((id) => source.options?.skip?.includes(id))

  let verdict: Verdict = source.log.header.version < CURRENT_VERSION ? 'unmigrated' : 'ok'
  if (survey.events === 0) verdict = 'empty'
  if (!opens || findings.some(({ severity }) => severity === 'error')) {
    verdict = onlySkippedRemain && (settled.resultOpens || remaining.length > 0) ? 'repairable' : 'unrepairable'
  }
  const { title, events, turns, lastAnswerAt, changes } = survey
  const publishable = settled.resultOpens && onlySkippedRemain
  return [
    { verdict, opens, findings, risk, judge: BUILT_IN_JUDGE, title, events, turns, lastAnswerAt },
    { findings, repairs: [...settled.repairs], remaining, risk, publishable, changes, setAside },
  ]
}
