import { WorkbenchError, describeFailure } from '#shared/failures/index.ts'
import type { Receipt, UndoOutcome } from '#shared/plans.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { lastRepair, receiptsUnder } from '../receipts.ts'
import { indent, styled, type Line } from '../terminal.ts'

interface Flags {
  all?: boolean
  batch?: string
  force?: boolean
}

const words = {
  restored: { en: 'restored', 'zh-CN': '已还原' },
  refused: { en: 'not restored', 'zh-CN': '未还原' },
  force: {
    en: 'Add --force to restore all the same. What it replaces is backed up first.',
    'zh-CN': '如仍要还原，请加上 --force。被替换的内容会先备份。',
  },
  nothing: { en: 'There is no repair to undo.', 'zh-CN': '没有可撤销的修复。' },
  restart: { en: 'Restart DSH to see the restored sessions.', 'zh-CN': '重启 DSH 后即可看到还原后的会话。' },
}

function choose(cli: Cli, applied: Receipt[], names: string[], { all, batch }: Flags): Receipt[] {
  // A backup whose record is damaged may belong to this root. Undoing it changes nothing, and says what is damaged.
  const damaged = applied.filter(({ path, backupFolder }) => path === backupFolder)
  if (all) return [...receiptsUnder(applied, cli.root), ...damaged]
  if (batch !== undefined) {
    const receipts = applied.filter((receipt) => receipt.batchId === batch)
    if (!receipts.length) throw new WorkbenchError('nothing-to-undo', { name: batch, path: cli.root })
    return receipts
  }
  return names.flatMap((name) => lastRepair(cli, applied, name))
}

function outcomeLines(cli: Cli, outcome: UndoOutcome): Line[] {
  const subject = `  ${outcome.id ?? outcome.path}`
  if (outcome.status === 'restored') return [[styled('green', cli.text(words.restored)), subject]]
  const advice = outcome.forceable ? [cli.text(words.force)] : []
  return [
    [styled('red', cli.text(words.refused)), subject],
    ...indent([describeFailure(outcome.reason, cli.language), ...advice]),
  ]
}

export const command: CliCommand<Flags> = {
  summary: { en: 'undo the last repair of a session, byte for byte', 'zh-CN': '撤销会话的上一次修复，逐字节还原' },
  operands: '[id|path|receipt...]',
  options: {
    '--all': { en: 'every repair made in this store', 'zh-CN': '撤销这个会话库中的全部修复' },
    '--batch <id>': { en: 'every repair of one batch', 'zh-CN': '撤销某一批修复' },
    '--force': { en: 'even if the session has grown since', 'zh-CN': '即使会话此后又有新内容也还原' },
  },
  async run(cli, names, flags) {
    if ([flags.all, flags.batch, names.length].filter(Boolean).length !== 1) throw new WorkbenchError('nothing-chosen')
    const applied = (await cli.workbench.receipts()).filter((receipt) => receipt.state === 'applied')
    const receiptIds = [...new Set(choose(cli, applied, names, flags).map((receipt) => receipt.id))]
    const outcomes = receiptIds.length ? await cli.workbench.undo({ receiptIds, force: flags.force === true }) : []
    const restored = outcomes.filter(({ status }) => status === 'restored').length
    cli.print({ outcomes }, () => [
      ...outcomes.flatMap((outcome) => outcomeLines(cli, outcome)),
      ...(outcomes.length ? [] : [cli.text(words.nothing)]),
      ...(restored ? [cli.text(words.restart)] : []),
    ])
    return restored === outcomes.length ? EXIT.healthy : EXIT.failed
  },
}
