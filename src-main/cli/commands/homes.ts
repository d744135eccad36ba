import { EXIT, type CliCommand } from '../command.ts'
import { indent, styled, table, type Line } from '../terminal.ts'

const words = {
  homes: { en: 'DSH homes (choose one with --dsh-home)', 'zh-CN': 'DSH 主目录（用 --dsh-home 选择）' },
  installs: { en: 'Installed DSH (choose one with --referee)', 'zh-CN': '已安装的 DSH（用 --referee 选择）' },
  sessions: { en: 'sessions: {count}', 'zh-CN': '{count} 个会话' },
  none: { en: 'none found', 'zh-CN': '未找到' },
}

export const command: CliCommand = {
  summary: { en: 'find the DSH homes and installs on this computer', 'zh-CN': '查找本机的 DSH 主目录和已安装的 DSH' },
  async run(cli) {
    const homes = await cli.workbench.findHomes()
    const installs = cli.options.referee === false ? [] : await cli.workbench.findInstalls()
    const section = (title: string, rows: string[][]): Line[] => [
      styled('bold', title),
      ...indent(rows.length ? table(rows) : [cli.text(words.none)]),
    ]
    const homeRows = homes.map((home) => [home.path, cli.text(words.sessions, { count: home.sessions })])
    const installRows = installs.map((install) => [install.version, install.kind, install.path])
    cli.print({ homes, installs }, () => [
      ...section(cli.text(words.homes), homeRows),
      ...section(cli.text(words.installs), installRows),
    ])
    return EXIT.healthy
  },
}
