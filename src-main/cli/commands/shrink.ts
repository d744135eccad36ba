import { WEIGHT_KINDS, type Weight } from '#shared/tools.ts'
import { changeSession, reportChange, singleChangeOptions, type ChangeFlags } from '../change.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { formatSize } from '../format.ts'
import { indent, styled, table, type Line } from '../terminal.ts'

const words = {
  size: { en: '{size} on disk, {decoded} decoded:', 'zh-CN': '文件大小 {size}，解压后 {decoded}：' },
  frames: {
    en: 'Being cut into {frames} frames costs {overhead} of the file.',
    'zh-CN': '日志分成了 {frames} 个压缩帧，因此多占用 {overhead}。',
  },
  shrunk: { en: 'Shrinking: {size} → {shrunk}', 'zh-CN': '缩小前后：{size} → {shrunk}' },
  noGain: {
    en: 'Shrinking would not make it smaller. Nothing was changed.',
    'zh-CN': '日志已无法再缩小，未改动任何文件。',
  },
}

function weightLines(cli: Cli, { size, decoded, kinds, frames, frameOverhead, shrunkSize }: Weight): Line[] {
  const sizes = { size: formatSize(size), decoded: formatSize(decoded), shrunk: formatSize(shrunkSize) }
  const shares = kinds.map(({ kind, bytes }) => [
    cli.text(WEIGHT_KINDS[kind]),
    formatSize(bytes).padStart(8),
    `${Math.round((100 * bytes) / decoded)}%`.padStart(4),
  ])
  return [
    cli.text(words.size, sizes),
    ...indent(table(shares)),
    ...(frameOverhead > 0 ? [cli.text(words.frames, { frames, overhead: formatSize(frameOverhead) })] : []),
    styled('bold', cli.text(shrunkSize < size ? words.shrunk : words.noGain, sizes)),
  ]
}

export const command: CliCommand<ChangeFlags> = {
  summary: {
    en: 'show where the bytes go; with --apply, make the log smaller and keep all of its conversation',
    'zh-CN': '查看日志体积的构成；加 --apply 则在保留全部对话的前提下缩小日志',
  },
  operands: '<id|path>',
  options: singleChangeOptions,
  async run(cli, [name = ''], flags) {
    const entry = await cli.openSession(name)
    const weight = await cli.workbench.weigh(entry)
    if (weight.shrunkSize >= weight.size) {
      cli.print({ weight, applied: false, outcomes: [], cancelled: false }, () => weightLines(cli, weight))
      return EXIT.healthy
    }
    const change = await changeSession(cli, entry, { transform: { kind: 'shrink' } }, flags)
    return reportChange(cli, change, flags, [{ weight }, weightLines(cli, weight)])
  },
}
