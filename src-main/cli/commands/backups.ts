import { resolve } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { formatSize, formatTime } from '../format.ts'
import { receiptsNamed, receiptsUnder } from '../receipts.ts'
import { indent, styled, type Line } from '../terminal.ts'
import { pendingWords } from '../words.ts'

interface Flags {
  delete?: string[]
  quarantine?: string
  redact?: boolean
}

const words = {
  applied: { en: 'repaired', 'zh-CN': '已修复' },
  confirmed: { en: 'repaired, and DSH has answered since', 'zh-CN': '已修复，且之后已在 DSH 中成功对话' },
  undone: { en: 'undone', 'zh-CN': '已撤销' },
  ids: { en: 'receipt {id}, batch {batchId}', 'zh-CN': '记录 {id}，批次 {batchId}' },
  none: { en: 'There are no backups.', 'zh-CN': '还没有备份。' },
  deleted: { en: 'Backups deleted: {count}.', 'zh-CN': '已删除 {count} 份备份。' },
  saved: { en: 'Saved what the repair set aside to {path}.', 'zh-CN': '已将修复时移出的内容保存到 {path}。' },
}

function receiptLines(cli: Cli, receipt: Receipt): Line[] {
  const { id, batchId, state, confirmedAt } = receipt
  const status = cli.text(words[state === 'applied' && confirmedAt ? 'confirmed' : state])
  return [
    [formatTime(receipt.time, cli.language), '  ', styled('bold', receipt.sessionId ?? receipt.path), `  ${status}`],
    ...indent([
      receipt.findings.map((finding) => finding.id).join(', '),
      cli.text(words.ids, { id, batchId }),
      styled('dim', `${receipt.backupFolder} (${formatSize(receipt.backupSize)})`),
      ...receipt.pending.map((step) => cli.text(pendingWords[step])),
    ]),
  ]
}

export const command: CliCommand<Flags> = {
  summary: { en: 'list the repairs and their backups', 'zh-CN': '列出修复记录及其备份' },
  operands: '[id|path|receipt...]',
  options: {
    '--quarantine <file>': { en: 'save what the named repair set aside', 'zh-CN': '导出指定修复所移出的内容' },
    '--no-redact': {
      en: 'with --quarantine: keep keys, passwords, home folders and damaged bytes',
      'zh-CN': '配合 --quarantine：不脱敏，并保留损坏的字节',
    },
    '--delete <receipt>': {
      en: 'delete a backup; its repair can then not be undone',
      'zh-CN': '删除一份备份，之后将无法撤销该次修复',
      kind: 'list',
    },
  },
  async run(cli, names, flags) {
    const { workbench, options } = cli
    const all = await workbench.receipts()
    if (flags.delete) {
      const unknown = flags.delete.find((id) => !all.some((receipt) => receipt.id === id))
      if (unknown !== undefined) throw new WorkbenchError('nothing-to-undo', { name: unknown, path: cli.root })
      await workbench.deleteBackups({ receiptIds: flags.delete })
      cli.print({ deleted: flags.delete }, () => [cli.text(words.deleted, { count: flags.delete!.length })])
    } else if (flags.quarantine !== undefined) {
      if (names.length !== 1) throw new WorkbenchError('needs-one-session', { count: names.length })
      const path = resolve(flags.quarantine)
      const receiptId = receiptsNamed(cli, all, names[0]!)[0]!.id
      await workbench.exportQuarantine({ receiptId, out: path, redact: flags.redact !== false })
      cli.print({ path }, () => [cli.text(words.saved, { path })])
    } else {
      const inStore = (options.root ?? options.dshHome) ? receiptsUnder(all, cli.root) : all
      const receipts = names.length ? names.flatMap((name) => receiptsNamed(cli, all, name)) : inStore
      cli.print({ receipts }, () =>
        receipts.length ? receipts.flatMap((r) => receiptLines(cli, r)) : [cli.text(words.none)],
      )
    }
    return EXIT.healthy
  },
}
