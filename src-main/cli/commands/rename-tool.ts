import { changeSession, reportChange, singleChangeOptions, type ChangeFlags } from '../change.ts'
import type { CliCommand } from '../command.ts'

export const command: CliCommand<ChangeFlags> = {
  summary: {
    en: 'rename the calls of a tool that is gone to one that still exists',
    'zh-CN': '把对已失效工具的调用改名为仍然存在的工具',
  },
  operands: '<id|path> <from> <to>',
  options: singleChangeOptions,
  async run(cli, [name = '', from = '', to = ''], flags) {
    const entry = await cli.openSession(name)
    const change = await changeSession(cli, entry, { transform: { kind: 'rename-tool', from, to } }, flags)
    return reportChange(cli, change, flags)
  },
}
