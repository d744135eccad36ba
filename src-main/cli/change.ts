import { WorkbenchError, type FailureCode } from '#shared/failures/index.ts'
import type { Finding, Risk } from '#shared/findings.ts'
import type { BatchResult, PlanOptions, RepairOutcome } from '#shared/plans.ts'
import { needsRepair, type SessionEntry } from '#shared/sessions.ts'
import type { Strategy } from '../service/tasks/repair.ts'
import type { Cli } from './cli.ts'
import { EXIT, type ExitCode, type OptionSpec } from './command.ts'
import { outcomeReport } from './outcomes.ts'
import type { Line } from './terminal.ts'

// The preview and apply flow of every command that changes a log.

export interface ChangeFlags {
  apply?: boolean
  includeMediumRisk?: boolean
  includeHighRisk?: boolean
  strategy?: Strategy
}

export const changeOptions: Record<string, OptionSpec> = {
  '--apply': { en: 'back up and write; without it nothing is changed', 'zh-CN': '备份并写入；不加此项则只预演' },
  '--include-medium-risk': {
    en: 'in a batch, also add placeholders and make choices',
    'zh-CN': '批量修复时，也执行需要补占位内容或做取舍的修复',
  },
  '--include-high-risk': {
    en: 'also set conversation aside (it is kept in the backup)',
    'zh-CN': '也执行会移出部分对话的修复（移出的内容保留在备份中）',
  },
}

/** One session whose plan was asked for takes medium risk anyway. */
export const singleChangeOptions = Object.fromEntries(
  Object.entries(changeOptions).filter(([flag]) => flag !== '--include-medium-risk'),
)

export const allowedRisk = (flags: ChangeFlags, single: boolean): Risk =>
  flags.includeHighRisk ? 'high' : flags.includeMediumRisk || single ? 'medium' : 'low'

/** A mistyped id must not quietly give another repair than the one that was meant. */
export function checkNamedFindings(findings: Finding[], { skip = [], accept = [], choices = {} }: PlanOptions): void {
  const demand = (id: string, fits: (finding: Finding) => unknown): void => {
    if (!findings.some((finding) => finding.id === id && fits(finding)))
      throw new WorkbenchError('no-such-finding', { id })
  }
  for (const id of skip) demand(id, () => true)
  for (const id of accept) demand(id, (finding) => finding.risk)
  for (const [id, choice] of Object.entries(choices)) demand(id, (finding) => finding.choices?.includes(choice))
}

/** Ctrl+C ends the work between sessions, and the terminal shows how far it is. */
export async function withProgress<Result>(cli: Cli, work: () => Promise<Result>): Promise<Result> {
  const cancel = (): void => void cli.workbench.cancel()
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
  }
  cli.on('progress', ({ done, total }) => show(total > 1 ? `${done} / ${total}` : ''))
  process.once('SIGINT', cancel)
  try {
    return await work()
  } finally {
    process.off('SIGINT', cancel)
    show('')
  }
}

/** The result of a dry run has no batch. */
export type Change = Omit<BatchResult, 'batchId'> & { batchId?: string }

/** Plans one session of the open location, and with `--apply` applies exactly that plan. */
export async function changeSession(
  cli: Cli,
  { path, id }: SessionEntry,
  options: PlanOptions,
  flags: ChangeFlags,
): Promise<Change> {
  const settings = { maxRisk: allowedRisk(flags, true), strategy: flags.strategy }
  // With nothing to show and no option to check, a preview would only read the log once more.
  if (flags.apply && Object.values(options).every((option) => option === undefined)) {
    return withProgress(cli, () => cli.workbench.applyAll({ paths: [path], ...settings }))
  }
  const preview = await cli.workbench.preview({ path, options })
  checkNamedFindings(preview.findings, options)
  const wanted = preview.risk !== undefined || preview.remaining.length > 0
  if (!wanted) return { outcomes: [], cancelled: false }
  if (!flags.apply) return { outcomes: [{ path, id, status: 'planned', preview }], cancelled: false }
  return withProgress(cli, () => cli.workbench.apply({ planId: preview.planId, ...settings }))
}

/** Left out by the rules of a batch, as opposed to stopped by something outside. */
const BY_DESIGN: FailureCode[] = [
  'store-fault-remains',
  'blocked-by-store',
  'name-needs-consent',
  'needs-consent',
  'not-repairable',
  'not-publishable',
  'not-a-log',
  'empty-file',
]

function exitCodeOf(outcomes: RepairOutcome[]): ExitCode {
  const open = outcomes.filter((outcome) => {
    if (outcome.status === 'repaired') return outcome.after && needsRepair(outcome.after.verdict)
    return outcome.status === 'planned' || outcome.reason.code !== 'nothing-to-repair'
  })
  if (!open.length) return EXIT.healthy
  const stopped = outcomes.every((outcome) => 'reason' in outcome && !BY_DESIGN.includes(outcome.reason.code))
  return stopped ? EXIT.failed : EXIT.needsRepair
}

/** `preface` is what a command has to say first, as JSON members and as lines. */
export function reportChange(cli: Cli, change: Change, flags: ChangeFlags, preface?: [object, Line[]]): ExitCode {
  cli.print({ ...preface?.[0], applied: flags.apply === true, ...change }, () => [
    ...(preface ? [...preface[1], ''] : []),
    ...outcomeReport(cli, change),
  ])
  return exitCodeOf(change.outcomes)
}
