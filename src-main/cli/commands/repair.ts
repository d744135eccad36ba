import { WorkbenchError } from '#shared/failures/index.ts'
import type { PlanOptions, RepairOutcome, Transform } from '#shared/plans.ts'
import {
  allowedRisk,
  changeOptions,
  changeSession,
  checkNamedFindings,
  reportChange,
  withProgress,
  type Change,
  type ChangeFlags,
} from '../change.ts'
import type { Cli, Selection } from '../cli.ts'
import type { CliCommand } from '../command.ts'
import { commandLine } from '../format.ts'

interface Flags extends ChangeFlags {
  all?: boolean
  skip?: string[]
  accept?: string[]
  choose?: string[]
  withdraw?: number
  preset?: string
  legacyReader?: boolean
  rehome?: string
}

const isIdle = (outcome: RepairOutcome): boolean => 'reason' in outcome && outcome.reason.code === 'nothing-to-repair'

function transformOf({ withdraw, preset, legacyReader, rehome }: Flags): Transform | undefined {
  const asked: Transform[] = []
  if (withdraw !== undefined) asked.push({ kind: 'withdraw', seq: withdraw })
  if (preset !== undefined) asked.push({ kind: 'replace-preset', preset })
  if (legacyReader) asked.push({ kind: 'legacy-reader' })
  if (rehome !== undefined) asked.push({ kind: 'rehome', cwd: rehome })
  if (asked.length > 1) throw new WorkbenchError('one-change-at-a-time')
  return asked[0]
}

function optionsOf(flags: Flags): PlanOptions {
  const pairs = flags.choose?.map((pair): [string, string] => {
    const at = pair.lastIndexOf('=')
    if (at < 1) throw new WorkbenchError('usage', { cause: `--choose ${pair} ≠ FINDING=CHOICE` })
    return [pair.slice(0, at), pair.slice(at + 1)]
  })
  return {
    skip: flags.skip,
    accept: flags.accept,
    choices: pairs && Object.fromEntries(pairs),
    transform: transformOf(flags),
  }
}

async function changeMany(
  cli: Cli,
  selection: Selection,
  options: PlanOptions,
  flags: Flags,
  batchId?: string,
): Promise<Change> {
  const { listing, entries, whole } = selection
  const { workbench } = cli
  const paths = entries.map((entry) => entry.path)
  const advice = options.accept?.some((id) => !listing.storeFindings.some((finding) => finding.id === id))
  if (options.transform || advice) throw new WorkbenchError('needs-one-session', { count: entries.length })
  if (options.skip ?? options.choices) {
    const sessions = await workbench.diagnoseAll(paths)
    checkNamedFindings([...listing.storeFindings, ...sessions.flatMap((session) => session.findings)], options)
  }
  const { root } = listing.location
  if (root && whole) paths.push(root)
  const request = { paths, options, batchId, maxRisk: allowedRisk(flags, false), strategy: flags.strategy }
  if (flags.apply) return withProgress(cli, () => workbench.applyAll(request))
  return { outcomes: await workbench.previewAll(request), cancelled: false }
}

/** The sound sessions among those named that DSH still cannot open, because of another file in their store or their own name. */
async function blockedIn(cli: Cli, { listing, entries }: Selection, { outcomes }: Change): Promise<RepairOutcome[]> {
  const { root } = listing.location
  if (!root || listing.storeFindings.length === 0 || !outcomes.every(isIdle)) return []
  const culprit = listing.storeFindings.find(({ breaksList }) => breaksList)
  const sessions = await cli.workbench.diagnoseAll(entries.map(({ path }) => path))
  return sessions.flatMap(({ path, id, opens, verdict, findings }): RepairOutcome[] => {
    if (opens !== false || (verdict !== 'ok' && verdict !== 'unmigrated')) return []
    const misnamed = findings.find(({ code }) => code === 'log-name-ignored')
    const words = misnamed ? ['repair', path, '--accept', misnamed.id] : ['diagnose', root]
    const params = { file: culprit?.places[0]?.file ?? root, command: commandLine(cli.options, words) }
    return [
      { path, id, status: 'skipped', reason: { code: misnamed ? 'name-needs-consent' : 'blocked-by-store', params } },
    ]
  })
}

export const command: CliCommand<Flags> = {
  summary: {
    en: 'show the repair plan; with --apply, back up and repair',
    'zh-CN': '查看修复方案；加 --apply 则备份并修复',
  },
  operands: '[id|path...]',
  options: {
    '--all': { en: 'every session, and the faults of the store', 'zh-CN': '全部会话，以及会话库本身的问题' },
    ...changeOptions,
    '--strategy <name>': {
      en: 'replace the file, or have your DSH write a successor beside it',
      'zh-CN': 'replace 替换原文件；successor 由本机 DSH 在原文件旁生成新格式文件',
      choices: ['replace', 'successor'],
    },
    '--skip <finding>': { en: 'leave this error as it is', 'zh-CN': '不修复这个错误', kind: 'list' },
    '--accept <finding>': { en: 'also repair this advice', 'zh-CN': '同时采纳这条建议', kind: 'list' },
    '--choose <finding=choice>': { en: 'repair it in this way', 'zh-CN': '为某个问题指定修复方式', kind: 'list' },
    '--withdraw <seq>': {
      en: "take one message out of the model's view",
      'zh-CN': '让模型不再看到某条消息',
      kind: 'count',
    },
    '--preset <name>': { en: "replace the session's agent preset", 'zh-CN': '更换会话的智能体预设' },
    '--legacy-reader': { en: 'make a v0 log readable by DSH 0.1.1', 'zh-CN': '让 DSH 0.1.1 能读取这个 v0 日志' },
    '--rehome <cwd>': { en: 'move the session to another project folder', 'zh-CN': '把会话迁到另一个项目文件夹' },
  },
  async run(cli, names, flags) {
    if (Boolean(flags.all) === names.length > 0) throw new WorkbenchError('nothing-chosen')
    const options = optionsOf(flags)
    // Every name is resolved before anything is written.
    if (names.length > 1) await Array.fromAsync(cli.select(names))
    let change: Change = { outcomes: [], cancelled: false }
    for await (const selection of cli.select(names)) {
      const { entries, whole } = selection
      const single = names.length === 1 && entries.length === 1 && !whole
      // A refusal that only the installed DSH makes has a repair once it has been asked.
      if (single && (await cli.workbench.referee())) await cli.workbench.verify([entries[0]!.path])
      const part = single
        ? await changeSession(cli, entries[0]!, options, flags)
        : await changeMany(cli, selection, options, flags, change.batchId)
      change = { ...part, outcomes: [...change.outcomes, ...part.outcomes] }
      if (change.cancelled) break
      const blocked = whole ? [] : await blockedIn(cli, selection, part)
      if (blocked.length) change.outcomes = [...change.outcomes.filter((outcome) => !isIdle(outcome)), ...blocked]
    }
    return reportChange(cli, change, flags)
  },
}
