import { describeFailure } from '#shared/failures/index.ts'
import type { VerifiedSession } from '../../referee/opinion.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { commandLine } from '../format.ts'
import { findingTitle } from '../report.ts'
import { table, type Span } from '../terminal.ts'
import { exitCodeOf, survey, totalsLine, verdictSpan } from '../totals.ts'
import { dshSaysWords, judgeWords, nextWords } from '../words.ts'

const words = {
  asked: { en: 'Asked DSH {version} in {path}.', 'zh-CN': '已用 {path} 中的 DSH {version} 复核。' },
  none: {
    en: 'No installed DSH was asked, so these are the built-in verdicts. Name one with --referee PATH.',
    'zh-CN': '没有使用本机安装的 DSH 复核，以下是内置检查的结论。可用 --referee 路径 指定一个。',
  },
  accepts: { en: "DSH's codec accepts its rows", 'zh-CN': 'DSH 的解码器接受其中各行' },
}

function opinionText(cli: Cli, { referee }: VerifiedSession): string {
  if (!referee) return ''
  if ('failure' in referee) return describeFailure(referee.failure, cli.language)
  return referee.refusal === undefined ? cli.text(words.accepts) : cli.text(dshSaysWords, { text: referee.refusal })
}

const rowOf = (cli: Cli, session: VerifiedSession): Span[] => [
  verdictSpan(cli, session.verdict),
  session.id,
  cli.text(judgeWords[session.judge.by], { ...session.judge }),
  opinionText(cli, session),
]

export const command: CliCommand = {
  summary: { en: 'have your installed DSH judge the sessions too', 'zh-CN': '用本机安装的 DSH 复核会话' },
  operands: '[id|path...]',
  async run(cli, names) {
    const install = await cli.workbench.referee()
    const found = await survey(cli, names, cli.workbench.verify)
    const referee = install ? { path: install.path, kind: install.kind, version: install.version } : null
    // `diagnose` asks the installed DSH only about a single session.
    const refused = found.sessions.find(({ findings }) => findings.some(({ code }) => code === 'referee-refuses'))
    const next = refused ? [refused.path] : names
    cli.print({ referee, ...found }, () => [
      referee ? cli.text(words.asked, referee) : cli.text(words.none),
      ...found.store.findings.map((finding) => findingTitle(cli, finding)),
      ...table(found.sessions.map((session) => rowOf(cli, session))),
      '',
      totalsLine(cli, found),
      ...(exitCodeOf(found) === EXIT.healthy
        ? []
        : [cli.text(nextWords, { command: commandLine(cli.options, ['diagnose', ...next]) })]),
    ])
    const unanswered = found.sessions.some((session) => session.referee && 'failure' in session.referee)
    return exitCodeOf(found) || (unanswered ? EXIT.failed : EXIT.healthy)
  },
}
