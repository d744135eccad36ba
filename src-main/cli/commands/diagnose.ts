import type { Session } from '#shared/sessions.ts'
import type { Cli } from '../cli.ts'
import type { CliCommand } from '../command.ts'
import { commandLine } from '../format.ts'
import { sessionLines, storeLines } from '../report.ts'
import type { Line } from '../terminal.ts'
import { exitCodeOf, survey, totalsLine, type Survey } from '../totals.ts'
import { nextWords } from '../words.ts'

const isNotable = ({ findings, failure }: Session): boolean => findings.length > 0 || failure !== undefined

function nextSteps(cli: Cli, { sessions, store, locations }: Survey, names: string[]): Line[] {
  const storeFault = store.findings.some((finding) => finding.severity === 'error' && finding.risk)
  const repairable = storeFault || sessions.some((session) => session.verdict === 'repairable')
  const targets = storeFault ? [...new Set(locations.flatMap(({ root }) => root ?? []))] : names
  const stuck = sessions.find((session) => session.verdict === 'unrepairable')
  const commands = [
    ...(repairable ? [['repair', ...(names.length ? targets : ['--all'])]] : []),
    ...(stuck ? [['export', stuck.path, '--format', 'md']] : []),
  ]
  return commands.map((words) => cli.text(nextWords, { command: commandLine(cli.options, words) }))
}

export const command: CliCommand = {
  summary: {
    en: 'explain every fault of some sessions, or of the whole store',
    'zh-CN': '详细说明指定会话或整个会话库的全部问题',
  },
  operands: '[id|path...]',
  async run(cli, names) {
    const { diagnoseAll, verify } = cli.workbench
    // An installed DSH is as slow as DSH itself, so only `verify` asks it about a whole store.
    const found = await survey(cli, names, (paths) =>
      (names.length && paths.length === 1 ? verify : diagnoseAll)(paths),
    )
    cli.print(found, () => [
      ...storeLines(cli, found.store.findings),
      ...found.sessions
        .filter((session) => found.sessions.length <= names.length || isNotable(session))
        .flatMap((session) => [...sessionLines(cli, session), '']),
      totalsLine(cli, found),
      ...nextSteps(cli, found, names),
    ])
    return exitCodeOf(found)
  },
}
