import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Finding } from '#shared/findings.ts'
import type { Json, JsonObject } from '#shared/json.ts'
import type { PlanOptions, PlanSummary } from '#shared/plans.ts'
import type { Verdict } from '#shared/sessions.ts'
import type { Header, Log, Row } from '../log/log.ts'
import type { RuleSet } from '../rules/index.ts'
import type { Surroundings } from '../rules/rule.ts'
import { attachmentLookup } from './plan.ts'
import { conversationOf, prove } from './proof.ts'
import { settle, type Source } from './settle.ts'
import { summarise } from './summary.ts'

export interface Mended {
  opens: boolean
  verdict: Verdict
  findings: Finding[]
  /** The codes of the errors. */
  codes: FindingCode[]
  summary: PlanSummary
  header: Header
  rows: JsonObject[]
}

/** A log in memory, all in one frame. */
export function logOf(header: JsonObject, values: Json[]): Log {
  const lines = values.map((value) => Buffer.from(JSON.stringify(value)))
  const parse = (raw: Buffer, origin: number): Row => ({
    value: JSON.parse(raw.toString()) as Json,
    raw,
    origin,
    frame: 1,
  })
  return { header: header as Header, rows: () => ReadableStream.from([lines.map(parse)]) }
}

/** For tests: diagnoses and repairs rows in memory, and throws if the proof fails. */
export async function mend(
  header: JsonObject,
  rows: Json[],
  options: PlanOptions = {},
  surroundings: Surroundings = {},
  rules?: RuleSet,
): Promise<Mended> {
  const source: Source = {
    log: logOf(header, rows),
    compressed: true,
    surroundings,
    hasAttachment: attachmentLookup(surroundings),
    options,
    rules,
    fileFaults: () => [],
    olderLogs: () => Promise.resolve([]),
  }
  const settled = await settle(source)
  const [{ verdict, findings }, summary] = await summarise(settled, source)
  prove(await conversationOf(source.log), await conversationOf(settled.result), settled.declarations)
  const result = (await Array.fromAsync(settled.result.rows())).flat()
  return {
    opens: settled.opens,
    verdict,
    findings,
    codes: findings.flatMap(({ code, severity }) => (severity === 'error' ? code : [])),
    summary,
    header: settled.result.header,
    rows: result.map(({ value }) => value as JsonObject),
  }
}
