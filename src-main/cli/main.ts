#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { safeJson, safeLine } from '#shared/controls.ts'
import { WorkbenchError, describeFailure, toFailure, type Failure } from '#shared/failures/index.ts'
import { LANGUAGES, languageOf, type Language } from '#shared/language.ts'
import manifest from '../../package.json' with { type: 'json' }
import type { Pool } from '../worker/pool.ts'
import type { Tasks } from '../worker/tasks.ts'
import type { CommonOptions } from './cli.ts'
import { EXIT, type CliCommand, type OptionSpec } from './command.ts'

const commands: Record<string, () => Promise<{ command: CliCommand }>> = {
  scan: () => import('./commands/scan.ts'),
  diagnose: () => import('./commands/diagnose.ts'),
  verify: () => import('./commands/verify.ts'),
  repair: () => import('./commands/repair.ts'),
  rollback: () => import('./commands/rollback.ts'),
  backups: () => import('./commands/backups.ts'),
  rules: () => import('./commands/rules.ts'),
  homes: () => import('./commands/homes.ts'),
  health: () => import('./commands/health.ts'),
  export: () => import('./commands/export.ts'),
  shrink: () => import('./commands/shrink.ts'),
  compact: () => import('./commands/compact.ts'),
  'rename-tool': () => import('./commands/rename-tool.ts'),
  repack: () => import('./commands/repack.ts'),
  mcp: () => import('./commands/mcp.ts'),
  demo: () => import('./commands/demo.ts'),
}

/** These leave the pool idle. For any other command a worker starts while the rest of the program loads. */
const WITHOUT_POOL = ['rules', 'homes', 'backups', 'health']

const commonOptions: Record<string, OptionSpec> = {
  '--json': { en: 'print JSON', 'zh-CN': '输出 JSON' },
  '--root <dir>': { en: 'the sessions folder', 'zh-CN': '会话根目录（sessions 文件夹）' },
  '--dsh-home <dir>': { en: 'the DSH home', 'zh-CN': 'DSH 主目录' },
  '--referee <path>': { en: 'the installed DSH to ask', 'zh-CN': '指定用于复核的已安装 DSH' },
  '--no-referee': { en: 'use the built-in checks only', 'zh-CN': '只使用内置检查' },
  '--lang <language>': { en: 'the language of the output', 'zh-CN': '输出语言', choices: LANGUAGES },
}

const about = {
  en: 'See what is wrong with a DeepSeek Harness session, repair it without losing the conversation, and undo the repair.',
  'zh-CN': '查明 DeepSeek Harness 会话的问题，在不丢失对话的前提下修复，并可随时撤销。',
}

const exitCodes = {
  en: '\nExit codes: 0 nothing needs repair, 1 something does, 2 wrong usage or the work could not be done.',
  'zh-CN': '\n退出码：0 无需修复；1 有内容需要修复；2 用法有误或未能完成。',
}

/** Commander's own headings. */
const CHINESE_HEADINGS: Record<string, string> = {
  'Usage:': '用法：',
  'Options:': '选项：',
  'Global Options:': '通用选项：',
  'Commands:': '命令：',
}

const helpWords = { en: 'show the help', 'zh-CN': '显示帮助' }
const versionWords = { en: 'show the version', 'zh-CN': '显示版本号' }

/** Help and usage errors need the language before commander has parsed anything. */
function chooseLanguage(args: string[]): Language {
  const asked = /(?:^| )--lang[ =](\S+)/.exec(args.join(' '))?.[1]
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  return languageOf(asked || LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale)
}

function parseCount(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('A whole number is expected')
  return Number(value)
}

function toOption(flags: string, spec: OptionSpec, language: Language): Option {
  const option = new Option(flags, spec[language])
  if (spec.choices) option.choices(spec.choices)
  if (spec.kind === 'count') option.argParser(parseCount)
  if (spec.kind === 'list') option.argParser((value, earlier?: string[]) => [...(earlier ?? []), value])
  return option
}

async function buildProgram(args: string[], language: Language, pool: Pool<Tasks>): Promise<Command> {
  const program = new Command('dsh-workbench')
    .description(about[language])
    .version(manifest.version, '-V, --version', versionWords[language])
    .helpOption('-h, --help', helpWords[language])
    .helpCommand(false)
    .addHelpText('afterAll', exitCodes[language])
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: (title) => (language === 'en' ? title : (CHINESE_HEADINGS[title] ?? title)),
    })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
  for (const [flags, spec] of Object.entries(commonOptions)) program.addOption(toOption(flags, spec, language))

  const names = Object.keys(commands)
  for (const name of names.includes(args[0] ?? '') ? [args[0]!] : names) {
    const { command } = await commands[name]!()
    const parser = program.command(name).description(command.summary[language])
    if (command.operands) parser.arguments(command.operands)
    for (const [flags, spec] of Object.entries(command.options ?? {})) parser.addOption(toOption(flags, spec, language))
    parser.action(async () => {
      const { Cli } = await import('./cli.ts')
      const cli = new Cli(program.opts<CommonOptions>(), language, pool)
      try {
        process.exitCode = await command.run(cli, parser.args, parser.opts())
      } finally {
        await cli.close()
      }
    })
  }
  return program
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof CommanderError)) return toFailure(error)
  const cause = error.code === 'commander.help' ? 'missing command' : error.message.replace(/^error: |\.$/g, '')
  return { code: 'usage', params: { cause: cause.replaceAll('\n', ' ') } }
}

/** Loaded only now, so that an old Node gets as far as being told so. */
async function startPool(command: string): Promise<Pool<Tasks>> {
  const { Pool } = await import('../worker/pool.ts')
  const pool = new Pool<Tasks>('pool')
  const needsWorker = command in commands && !WITHOUT_POOL.includes(command)
  if (needsWorker) pool.prepare((worker) => worker.call('loadChecker', undefined))
  return pool
}

async function main(args: string[]): Promise<void> {
  const language = chooseLanguage(args)
  let pool: Pool<Tasks> | undefined
  try {
    // Asked by feature, since the app's own Node has another number for the same V8.
    if (!('getOrInsert' in Map.prototype)) throw new WorkbenchError('node-too-old', { version: process.versions.node })
    pool = await startPool(args[0] ?? '')
    await (await buildProgram(args, language, pool)).parseAsync(args, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return
    const failure = failureOf(error)
    const message = describeFailure(failure, language)
    if (args.includes('--json')) process.stdout.write(`${safeJson({ error: { ...failure, message } })}\n`)
    process.stderr.write(`${safeLine(message)}\n`)
    process.exitCode = EXIT.failed
  } finally {
    await pool?.close()
  }
}

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

// The process ends by itself, never by `process.exit`, so that long output is written in full.
void main(process.argv.slice(2))
