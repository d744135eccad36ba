import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Translated } from '#shared/language.ts'
import { writeDemoSessions } from '../../demo/home.ts'
import { removeDemo, type KeptBecause, type RemoveOptions } from '../../demo/remove.ts'
import { SCENARIOS } from '../../demo/scenarios.ts'
import { dataFolder, demoHome } from '../../store/data-folder.ts'
import { throwDiskFailure } from '../../store/durable.ts'
import { homeFrom } from '../../store/home-path.ts'
import type { Cli, CommonOptions } from '../cli.ts'
import { EXIT, type CliCommand, type ExitCode } from '../command.ts'
import { commandLine } from '../format.ts'
import { styled, table } from '../terminal.ts'
import { survey, verdictSpan } from '../totals.ts'
import { nextWords } from '../words.ts'

interface Options extends RemoveOptions {
  cwd?: string
  remove?: boolean
}

const words = {
  written: { en: 'Demo sessions in {root}: {count}', 'zh-CN': '{root} 中有 {count} 个演示会话' },
  inDsh: {
    en: 'To see them in DSH, start it with DSH_HOME set to {home}',
    'zh-CN': '如需在 DSH 中查看，请把 DSH_HOME 设为 {home} 后启动',
  },
  removed: { en: 'Demo sessions removed: {count}', 'zh-CN': '已删除 {count} 个演示会话' },
  needsScenario: { en: '--id needs --scenario', 'zh-CN': '--id 需要与 --scenario 一起使用' },
  badId: { en: '--id must have 1 to {max} characters', 'zh-CN': '--id 的长度应为 1 到 {max} 个字符' },
}

const keptWords: Record<KeptBecause, Translated> = {
  chatted: {
    en: 'Kept {id}: someone has chatted in it. --force removes it.',
    'zh-CN': '已保留 {id}：其中有新的对话。使用 --force 可将其删除。',
  },
  foreign: {
    en: 'Kept {id}: its folder holds something the demo did not write.',
    'zh-CN': '已保留 {id}：其文件夹中有不属于演示的内容。',
  },
  'in-use': { en: 'Kept {id}: DSH has it open.', 'zh-CN': '已保留 {id}：DSH 正在使用它。' },
}

/** An escaped character takes five of the 255 that a folder's name may have. */
const MAX_ID = 50

/** The environment names the real store, so only an option moves the demo. */
function demoRoot({ root, dshHome }: CommonOptions): string {
  if (root?.trim()) return homeFrom(root, homedir())
  return join(dshHome?.trim() ? homeFrom(dshHome, homedir()) : demoHome(dataFolder()), 'sessions')
}

async function remove(cli: Cli, root: string, options: Options): Promise<ExitCode> {
  const { removed, kept } = await removeDemo(root, options)
  cli.print({ root, removed, kept }, () => [
    cli.text(words.removed, { count: removed.length }),
    ...kept.map(({ id, reason }) => cli.text(keptWords[reason], { id })),
  ])
  return kept.length > 0 ? EXIT.failed : EXIT.healthy
}

async function write(cli: Cli, root: string, { scenario, id, cwd }: Options): Promise<ExitCode> {
  if (id !== undefined && scenario === undefined)
    throw new WorkbenchError('usage', { cause: cli.text(words.needsScenario) })
  if (id === '' || (id?.length ?? 0) > MAX_ID)
    throw new WorkbenchError('usage', { cause: cli.text(words.badId, { max: MAX_ID }) })
  const entries = await writeDemoSessions(root, {
    scenario,
    id,
    cwd: cwd === undefined ? undefined : resolve(cwd),
    language: cli.language,
  })
  const found = await survey(cli, [root], cli.workbench.diagnoseAll)
  const sessions = entries.flatMap((entry) =>
    found.sessions
      .filter((session) => session.id === entry.id)
      .map((session) => ({ scenario: entry.scenario, ...session })),
  )
  const home = basename(root) === 'sessions' ? dirname(root) : undefined
  cli.print({ root, home, store: found.store, sessions }, () => [
    ...table(
      sessions.map((session) => [
        verdictSpan(cli, session.verdict),
        styled('dim', session.scenario),
        session.title ?? session.id,
      ]),
    ),
    '',
    cli.text(words.written, { root, count: sessions.length }),
    ...(home ? [cli.text(words.inDsh, { home })] : []),
    cli.text(nextWords, { command: commandLine({ ...cli.options, root }, ['diagnose']) }),
  ])
  return EXIT.healthy
}

export const command: CliCommand<Options> = {
  summary: {
    en: 'write broken sessions to practise on, in a home of their own',
    'zh-CN': '在独立的目录中生成可供练习的损坏会话',
  },
  options: {
    '--scenario <name>': { en: 'only this one', 'zh-CN': '只处理这个场景', choices: Object.keys(SCENARIOS) },
    '--id <id>': { en: 'the id of its session', 'zh-CN': '该场景会话的 ID' },
    '--cwd <dir>': { en: 'the project folder that the sessions name', 'zh-CN': '会话所属的项目文件夹' },
    '--remove': { en: 'remove what the demo wrote', 'zh-CN': '删除演示生成的内容' },
    '--force': {
      en: 'with --remove: also sessions that were chatted in',
      'zh-CN': '配合 --remove：连同已有新对话的会话一起删除',
    },
  },
  run(cli, _operands, options) {
    return (options.remove ? remove : write)(cli, demoRoot(cli.options), options).catch(throwDiskFailure)
  },
}
