import type { Finding } from '#shared/findings.ts'
import type { Transform } from '#shared/plans.ts'
import type { Log } from '../log/log.ts'
import { Checker, type CheckerSetting } from '../rules/checker.ts'
import { builtInRules } from '../rules/index.ts'
import { Ledger, type Declaration } from '../rules/ledger.ts'
import type { FileFault } from '../rules/rule.ts'
import { mendSequence } from '../rules/sequence/index.ts'
import { Findings } from './findings.ts'
import { setAside, UNITS } from './last-resort.ts'
import { rewrite } from './rewriter.ts'
import { Survey } from './survey.ts'

/** Most logs take two passes: one finds and mends, and one finds nothing. Rules that need more are going in circles. */
const MAX_PASSES = 8

export interface Source extends Omit<CheckerSetting, 'header'> {
  log: Log
  /** Faults of the header and the container; complete once the log has been read through. */
  fileFaults(): FileFault[]
  olderLogs(): Promise<Log[]>
}

export interface Settled {
  opens: boolean
  findings: Finding[]
  /** Ids of the findings whose repair is in `result`. */
  repairs: Set<string>
  /** The errors that `result` still has. */
  remaining: string[]
  result: Log
  resultOpens: boolean
  survey: Survey
  declarations: Declaration[]
  /** The source rows that are not in `result`, each with the finding that removed it. */
  removedFor: Map<number, string>
}

export async function checkLog(log: Log, setting: Omit<CheckerSetting, 'header'>): Promise<[Checker, Survey]> {
  const checker = new Checker({ ...setting, header: log.header })
  const survey = new Survey(log.header.version)
  for await (const rows of log.rowsToCheck?.() ?? log.rows()) {
    survey.take(rows)
    checker.push(rows)
    if (checker.outOfSequence && checker.gate.refused) break
  }
  checker.finish()
  return [checker, survey]
}

export const errorsIn = (ledger: Ledger): string[] => [
  ...new Set(
    [...ledger.entries.values()].flatMap(({ finding, follows }) =>
      finding.severity === 'error' ? (follows ?? finding.id) : [],
    ),
  ),
]

/** Checks and rewrites in turn until no rule has anything left to change. */
export async function settle(source: Source): Promise<Settled> {
  const { options } = source
  const findings = new Findings()
  const ledgers: Ledger[] = []
  const repairs = new Set<string>()
  const file = new Ledger(options)
  let transform = options?.transform
  let { refusal } = source.surroundings
  let log = source.log
  let opens = false
  const units = [...UNITS]
  let passesLeft = MAX_PASSES

  for (let pass = 0; ; pass++) {
    const [checker, survey] = await checkLog(log, source)
    let { ledger } = checker
    if (checker.outOfSequence) await mendSequence(log, (ledger = new Ledger(options)), await source.olderLogs())
    if (pass === 0) {
      const faults = source.fileFaults()
      for (const fault of faults) file.note(fault, fault.place)
      findings.add(file)
      opens = !faults.some(({ refusal }) => refusal) && (await loaderOpens(checker, source))
    }
    findings.add(ledger)
    const remaining = errorsIn(ledger)
    const stuck = ledger.refusedRows.size > 0 && (ledger.edits.length === 0 || passesLeft === 0)
    const unit = stuck ? units.shift() : undefined
    if (unit) {
      const { refusedRows } = ledger
      findings.add((ledger = await setAside(log, ({ index }) => refusedRows.has(index), unit, options)))
      passesLeft = MAX_PASSES
    } else if (ledger.edits.length === 0 && refusal) {
      const { rows, version, dshSays } = refusal
      const cause = { code: 'referee-refuses', params: { version }, dshSays } as const
      findings.add((ledger = await setAside(log, ({ origin }) => rows.includes(origin), 'row', options, cause)))
      opens = false
      refusal = undefined
      passesLeft = MAX_PASSES
    } else if (ledger.edits.length === 0 && transform && !checker.outOfSequence) {
      findings.add((ledger = await ledgerOf(transform, log, source)))
      if (ledger.entries.has(transform.kind)) repairs.add(transform.kind)
      transform = undefined
      passesLeft = MAX_PASSES
    }
    if ((ledger.edits.length > 0 || (pass === 0 && checker.gate.cut)) && passesLeft-- > 0) {
      ledgers.push(ledger)
      log = await rewrite(log, ledger.edits)
      continue
    }

    const fileFindings = [...file.entries.values()].map(({ finding }) => finding)
    const removedFor = new Map(ledgers.flatMap((done) => [...done.removedFor]))
    survey.changes.removed = removedFor.size
    return {
      opens,
      findings: findings.list(),
      repairs: new Set([
        ...repairs,
        ...fileFindings.filter((finding) => finding.risk && file.wants(finding)).map(({ id }) => id),
        ...ledgers.flatMap(({ edits }) => edits.map(({ finding }) => finding)),
      ]),
      remaining: [
        ...fileFindings.filter(({ severity, risk }) => severity === 'error' && !risk).map(({ id }) => id),
        ...remaining,
      ],
      result: log,
      resultOpens: !checker.gate.refused && !checker.gate.cut && !checker.outOfSequence,
      survey,
      declarations: ledgers.flatMap(({ declarations }) => declarations),
      removedFor,
    }
  }
}

async function loaderOpens(checker: Checker, source: Source): Promise<boolean> {
  if (!checker.gate.refused || !checker.refusalInDoubt) return !checker.gate.refused
  const [loaderAlone] = await checkLog(source.log, { ...source, options: {}, rules: { ...builtInRules, wellness: [] } })
  return !loaderAlone.gate.refused
}

async function ledgerOf(transform: Transform, log: Log, source: Source): Promise<Ledger> {
  const { planTransform } = await import('../transform/index.ts')
  return planTransform(transform, log, source)
}
