import type { Session } from '#shared/sessions.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { commandLine, formatSize } from '../format.ts'
import { findingTitle } from '../report.ts'
import { table, type Line, type Span } from '../terminal.ts'
import { exitCodeOf, survey, totalsLine, verdictSpan } from '../totals.ts'
import { nextWords } from '../words.ts'

const rowOf = (cli: Cli, session: Session): Span[] => [
  verdictSpan(cli, session.verdict),
  session.id,
  `v${session.formatVersion}`,
  formatSize(session.size),
  session.title ?? session.cwd ?? '',
]

export const command: CliCommand = {
  summary: { en: 'list the sessions with their verdicts', 'zh-CN': '列出全部会话及其检查结论' },
  operands: '[path...]',
  async run(cli, paths) {
    const found = await survey(cli, paths, cli.workbench.diagnoseAll)
    const exitCode = exitCodeOf(found)
    const next = cli.text(nextWords, { command: commandLine(cli.options, ['diagnose', ...paths]) })
    cli.print(found, (): Line[] => [
      ...found.store.findings.map((finding) => findingTitle(cli, finding)),
      ...table(found.sessions.map((session) => rowOf(cli, session))),
      '',
      totalsLine(cli, found),
      ...(exitCode === EXIT.healthy ? [] : [next]),
    ])
    return exitCode
  },
}
