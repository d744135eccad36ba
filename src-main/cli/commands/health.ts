import { setTimeout } from 'node:timers/promises'
import { describeFailure, toFailure } from '#shared/failures/index.ts'
import { alertText, END_REASONS, formatRatio, HEALTH_TEXTS, INCOMPLETENESS, occupancyLevel } from '#shared/health.ts'
import { POLL_EVERY_MS, REREADS, type Alert, type Health } from '#shared/health.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand, type ExitCode } from '../command.ts'
import { commandLine, formatTime } from '../format.ts'
import { findingTitle } from '../report.ts'
import { indent, styled, type Line } from '../terminal.ts'
import { nextWords } from '../words.ts'

/** Listing a store costs more than reading an append. */
const POLLS_PER_LISTING = 5
const ENDED_SHOWN = 3
const COLOURS = { ok: 'green', warning: 'yellow', error: 'red' } as const

const words = {
  context: { en: 'Context: ', 'zh-CN': '上下文：' },
  sample: {
    en: '{tokens} tokens, measured {time} at seq {seq}',
    'zh-CN': '{tokens} 个 token，采样于 {time}，seq {seq}',
  },
  ended: { en: 'Ended: ', 'zh-CN': '已结束：' },
}

function occupancyLine(cli: Cli, { occupancy }: Health): Line {
  const label = cli.text(words.context)
  if (!('sample' in occupancy)) return [label, cli.text(HEALTH_TEXTS[occupancy.state])]
  const { tokens, time, seq } = occupancy.sample
  const measured = occupancy.state === 'measured'
  const figure = measured
    ? styled(occupancy.stale ? 'dim' : COLOURS[occupancyLevel(occupancy.ratio)], formatRatio(occupancy.ratio))
    : cli.text(HEALTH_TEXTS['no-window'])
  const amounts = (measured ? [tokens, occupancy.window] : [tokens])
    .map((count) => count.toLocaleString('en'))
    .join(' / ')
  return [
    label,
    figure,
    '  ',
    styled('dim', cli.text(words.sample, { tokens: amounts, time: formatTime(time, cli.language), seq })),
  ]
}

function alertLines(cli: Cli, alert: Alert, now: number): Line[] {
  const { failureClass, first, last, previousTurn, targets } = alert
  const range = first.seq === last.seq ? `seq ${first.seq}` : `seq ${first.seq}–${last.seq}`
  const evidence = [failureClass, range, previousTurn && cli.text(HEALTH_TEXTS.previousTurn)].filter(Boolean).join(', ')
  return [[styled('yellow', cli.text(...alertText(alert, now))), '  ', styled('dim', evidence)], ...indent(targets)]
}

function faultLines(cli: Cli, { faults, opens, path }: Health): Line[] {
  if (faults.length === 0) return []
  return [
    styled(['red', 'bold'], cli.text(opens ? HEALTH_TEXTS.faulty : HEALTH_TEXTS.refused)),
    ...indent([
      ...faults.map((fault) => findingTitle(cli, fault)),
      cli.text(nextWords, { command: commandLine(cli.options, ['diagnose', path]) }),
    ]),
  ]
}

function healthLines(cli: Cli, health: Health | null): Line[] {
  if (!health) return [cli.text(HEALTH_TEXTS.noSession)]
  const { id, title, alerts, ended, incomplete, reread, checkedAt } = health
  const problems = [
    ...faultLines(cli, health),
    ...incomplete.map((cause): Line => [
      styled('yellow', cli.text(HEALTH_TEXTS.incomplete)),
      '  ',
      cli.text(INCOMPLETENESS[cause]),
    ]),
    ...alerts.flatMap((alert) => alertLines(cli, alert, checkedAt)),
  ]
  const history = ended
    .slice(0, ENDED_SHOWN)
    .map(
      (alert) =>
        `${cli.text(words.ended)}${cli.text(...alertText(alert, alert.endedAt))} → ${cli.text(END_REASONS[alert.reason])}`,
    )
  return [
    [styled('bold', id), title ? `  ${title}` : ''],
    ...indent([
      occupancyLine(cli, health),
      ...(problems.length > 0 ? problems : [styled('green', cli.text(HEALTH_TEXTS.calm))]),
      ...[...history, ...(reread ? [cli.text(REREADS[reread])] : [])].map((line) => styled('dim', line)),
    ]),
  ]
}

/** An id is looked up anew each time, since resuming a session can move it to a file of a newer format. */
async function locate(cli: Cli, name: string | undefined): Promise<string | undefined> {
  if (name !== undefined) return (await cli.openSession(name)).path
  await cli.openRoot()
  return undefined
}

const exitCodeOf = (health: Health | null): ExitCode => (health?.faults.length ? EXIT.needsRepair : EXIT.healthy)

/** Prints whenever there is something new to say, until it is interrupted or its reader has gone. */
async function watch(cli: Cli, name: string | undefined, firstPath: string | undefined): Promise<ExitCode> {
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort())
  process.stdout.once('error', () => stop.abort())
  let path = firstPath
  let health: Health | null = null
  let said = ''
  const say = (value: unknown, lines: Line[]): void => {
    const saying = JSON.stringify(lines)
    if (saying !== said) cli.print(value, () => [...lines, ''])
    said = saying
  }
  for (let polls = 1; !stop.signal.aborted; polls++) {
    try {
      if (polls % POLLS_PER_LISTING === 0) path = await locate(cli, name)
      health = await cli.workbench.health({ path })
      say(health, healthLines(cli, health))
    } catch (error) {
      // A file that is being replaced is missing for a moment.
      const failure = toFailure(error)
      const message = describeFailure(failure, cli.language)
      say({ error: { ...failure, message } }, [styled('red', message)])
    }
    await setTimeout(POLL_EVERY_MS, undefined, { signal: stop.signal }).catch(() => undefined)
  }
  return exitCodeOf(health)
}

export const command: CliCommand<{ watch?: boolean }> = {
  summary: {
    en: 'show context occupancy and alerts; by default for the most recently active session',
    'zh-CN': '显示上下文占用与告警；默认针对最近活动的会话',
  },
  operands: '[id|path]',
  options: { '--watch': { en: 'keep watching, and print every change', 'zh-CN': '持续监测，每有变化就输出' } },
  async run(cli, [name], options) {
    const path = await locate(cli, name)
    if (options.watch) return watch(cli, name, path)
    const health = await cli.workbench.health({ path })
    cli.print(health, () => healthLines(cli, health))
    return exitCodeOf(health)
  },
}
