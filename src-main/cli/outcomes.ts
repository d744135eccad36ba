import { describeFailure } from '#shared/failures/index.ts'
import { formatPath } from '#shared/json.ts'
import type { ChangeCounts, Preview, Receipt, RepairOutcome } from '#shared/plans.ts'
import type { Session } from '#shared/sessions.ts'
import type { Change } from './change.ts'
import type { Cli } from './cli.ts'
import { commandLine, formatSize } from './format.ts'
import { findingLines, findingTitle } from './report.ts'
import { indent, styled, type Line } from './terminal.ts'
import { verdictSpan } from './totals.ts'
import { judgeWords, pendingWords, riskWords } from './words.ts'

const statusWords = {
  planned: { en: 'plan', 'zh-CN': '方案' },
  repaired: { en: 'repaired', 'zh-CN': '已修复' },
  skipped: { en: 'skipped', 'zh-CN': '已跳过' },
  failed: { en: 'failed', 'zh-CN': '失败' },
}

const statusColours = { planned: 'cyan', repaired: 'green', skipped: 'yellow', failed: 'red' } as const

const words = {
  changes: {
    en: 'Rows: {inserted} inserted, {removed} removed, {changed} changed, {moved} moved, {renumbered} renumbered.',
    'zh-CN': '记录行：新增 {inserted}，移除 {removed}，修改 {changed}，移动 {moved}，重新编号 {renumbered}。',
  },
  risk: { en: 'The plan as a whole: {risk}.', 'zh-CN': '整个方案：{risk}。' },
  setAside: { en: 'Sets aside row {row} ({type}): {excerpt}', 'zh-CN': '将移出第 {row} 行（{type}）：{excerpt}' },
  remaining: { en: 'Left as it is: {ids}', 'zh-CN': '保持原样：{ids}' },
  unpublishable: {
    en: 'DSH would still refuse the result, so this plan cannot be applied.',
    'zh-CN': '按此方案修复后 DSH 仍无法打开，因此不能执行。',
  },
  proof: {
    en: 'Conversation: {conserved} of {pieces} pieces found again in order, {declared} different as planned.',
    'zh-CN': '对话核对：共 {pieces} 段，{conserved} 段按原顺序保留，{declared} 段按方案有所变动。',
  },
  bytes: {
    en: 'Bytes: {kept} kept, {rewritten} rewritten, {quarantined} quarantined.',
    'zh-CN': '字节去向：保留 {kept}，重写 {rewritten}，隔离 {quarantined}。',
  },
  dropped: { en: 'Dropped from row {row}: {path} = {value}', 'zh-CN': '已从第 {row} 行去掉：{path} = {value}' },
  judged: { en: 'Approved by {judge}.', 'zh-CN': '写入前已通过核验：{judge}。' },
  rescan: { en: 'Checked again: ', 'zh-CN': '重新检查的结果：' },
  backup: { en: 'Backup: {folder}', 'zh-CN': '备份位置：{folder}' },
  untouched: { en: 'The original is untouched.', 'zh-CN': '原文件未被改动。' },
  touched: {
    en: 'The original may have been replaced; "dsh-workbench backups" shows its backup.',
    'zh-CN': '原文件可能已被替换；可运行 dsh-workbench backups 查看它的备份。',
  },
  nothing: { en: 'Nothing needs repair. Nothing was changed.', 'zh-CN': '没有需要修复的内容，未改动任何文件。' },
  cancelled: { en: 'Cancelled. What was finished stays repaired.', 'zh-CN': '已取消。已完成的修复仍然有效。' },
  dryRun: {
    en: 'This was a dry run. Add {flags} to back up and repair.',
    'zh-CN': '以上只是预演。加上 {flags} 即可备份并修复。',
  },
  consent: {
    en: 'Add {flag} to take in the {count} skipped for risk.',
    'zh-CN': '加上 {flag} 可一并修复因风险而跳过的 {count} 项。',
  },
  inDsh: {
    en: 'Next: quit DSH fully (closing its window is not enough), start it again, open the session and send a message. One that was hidden may now be under "Ungrouped".',
    'zh-CN':
      '下一步：完全退出 DSH（只关闭窗口不够），重新启动后打开该会话并发送一条消息。之前被隐藏的会话可能出现在“未分组”中。',
  },
  undo: { en: 'To undo: {command}', 'zh-CN': '如需撤销：{command}' },
}

const changeLines = (cli: Cli, changes: ChangeCounts): Line[] =>
  Object.values(changes).some(Boolean) ? [cli.text(words.changes, { ...changes })] : []

function planLines(cli: Cli, preview: Preview, inFull: boolean): Line[] {
  const { findings, repairs, remaining, changes, setAside, risk, publishable, blockedBy } = preview
  const shown = findings.filter(({ id }) => inFull || repairs.includes(id))
  return [
    ...shown.flatMap((finding) => (inFull ? findingLines(cli, finding) : [findingTitle(cli, finding)])),
    ...(risk ? [styled('bold', cli.text(words.risk, { risk: cli.text(riskWords[risk]) }))] : []),
    ...changeLines(cli, changes),
    // What a copy does without stays in the original.
    ...(repairs.includes('copy') ? [] : setAside).map((row) => cli.text(words.setAside, row)),
    ...(remaining.length ? [cli.text(words.remaining, { ids: remaining.join(', ') })] : []),
    ...(publishable ? [] : [cli.text(words.unpublishable)]),
    ...(blockedBy ? [describeFailure(blockedBy, cli.language)] : []),
  ]
}

function rewriteLines(cli: Cli, { rewrite, findings, judge }: Receipt): Line[] {
  if (!rewrite) return []
  const { kept, rewritten, quarantined } = rewrite.bytes
  const lost = quarantined.reduce((sum, [start, end]) => sum + end - start, 0)
  const dropped = findings.flatMap((finding) => finding.dropped ?? [])
  return [
    ...changeLines(cli, rewrite.changes),
    cli.text(words.proof, rewrite.proof),
    cli.text(words.bytes, { kept: formatSize(kept), rewritten: formatSize(rewritten), quarantined: formatSize(lost) }),
    ...dropped.map((member) => cli.text(words.dropped, { ...member, path: formatPath(member.path) })),
    cli.text(words.judged, { judge: cli.text(judgeWords[judge.by], { ...judge }) }),
  ]
}

function receiptLines(cli: Cli, receipt: Receipt, after: Session | undefined, inFull: boolean): Line[] {
  return [
    ...receipt.findings.map((finding) => findingTitle(cli, finding)),
    ...(inFull ? [...rewriteLines(cli, receipt), cli.text(words.backup, { folder: receipt.backupFolder })] : []),
    ...(after ? [[cli.text(words.rescan), verdictSpan(cli, after.verdict)]] : []),
    ...receipt.pending.map((step) => cli.text(pendingWords[step])),
  ]
}

function bodyOf(cli: Cli, outcome: RepairOutcome, inFull: boolean): Line[] {
  if (outcome.status === 'planned') return planLines(cli, outcome.preview, inFull)
  if (outcome.status === 'repaired') return receiptLines(cli, outcome.receipt, outcome.after, inFull)
  const reason = describeFailure(outcome.reason, cli.language)
  if (outcome.status === 'skipped') return [reason]
  return [cli.text(outcome.originalUntouched ? words.untouched : words.touched), reason]
}

function closingLines(cli: Cli, { outcomes, cancelled, batchId }: Change): Line[] {
  const { planned = [], repaired = [] } = Object.groupBy(outcomes, ({ status }) => status)
  const totals = Map.groupBy(outcomes, ({ status }) => status)
  const forRisk = outcomes.flatMap((o) =>
    o.status === 'skipped' && o.reason.code === 'needs-consent' ? [o.reason] : [],
  )
  const high = outcomes.some((outcome) => outcome.status === 'planned' && outcome.preview.risk === 'high')
  const undo = commandLine(cli.options, ['rollback', '--batch', batchId ?? ''])
  return [
    ...(outcomes.length > 1
      ? [Array.from(totals, ([status, all]) => `${cli.text(statusWords[status])} ${all.length}`).join(' · ')]
      : []),
    ...(cancelled ? [cli.text(words.cancelled)] : []),
    ...Array.from(
      Map.groupBy(forRisk, ({ params }) => params.risk),
      ([risk, { length: count }]) => cli.text(words.consent, { flag: `--include-${String(risk)}-risk`, count }),
    ),
    ...(planned.length ? [cli.text(words.dryRun, { flags: high ? '--apply --include-high-risk' : '--apply' })] : []),
    ...(repaired.length ? [cli.text(words.inDsh), cli.text(words.undo, { command: undo })] : []),
  ]
}

/** A single session is reported in full, the sessions of a batch in brief. */
export function outcomeReport(cli: Cli, change: Change): Line[] {
  const { outcomes } = change
  if (!outcomes.length && !change.cancelled) return [cli.text(words.nothing)]
  const inFull = new Set(outcomes.map(({ id }) => id)).size === 1
  const sections = outcomes.flatMap((outcome): Line[] => [
    [styled(statusColours[outcome.status], cli.text(statusWords[outcome.status])), '  ', outcome.id ?? outcome.path],
    ...indent(bodyOf(cli, outcome, inFull)),
    '',
  ])
  return [...sections, ...closingLines(cli, change)]
}
