import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join, resolve } from 'node:path'
import type { Session } from '#shared/sessions.ts'
import { Scratch, type Input } from './inputs/index.ts'

export const CLI = resolve(process.env.OUT_DIR ?? 'out', 'main/cli.js')
const RUNS = Number(process.env.BENCH_RUNS ?? 5)

export interface Run {
  ms: number
  /** Peak resident memory in bytes. */
  memory: number
  output: string
}

/** Times a whole Node process, from its start to its exit. */
export function node(args: string[], env?: Record<string, string>): Run {
  const start = performance.now()
  const { status, output } = spawnSync(process.execPath, ['-r', join(import.meta.dirname, 'usage.cjs'), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  })
  const ms = performance.now() - start
  // The command's 1 means that something needs repair.
  assert(status === 0 || (status === 1 && args[0] === CLI), `${args.join(' ')} ended with ${status}`)
  return { ms, memory: Number(output[3]), output: output[1]! }
}

export const peer = (name: 'dsh' | 'floor', { root }: Input): Run =>
  node([join(import.meta.dirname, 'peers', `${name}.ts`), root])

/** The command, with its cache and backups in `scratch`. */
export const command = (scratch: Scratch, root: string, ...args: string[]): Run =>
  node([CLI, ...args, '--root', root, '--json', '--no-referee'], { DSH_WORKBENCH_DATA: join(scratch.path, 'data') })

export const sessionsIn = ({ output }: Run): Session[] => (JSON.parse(output) as { sessions: Session[] }).sessions

/** With an empty cache. A quick wrong answer is no result, so every verdict is checked. */
export function diagnose(input: Input, ...verdicts: Session['verdict'][]): Run {
  using scratch = new Scratch()
  const run = command(scratch, input.root, 'diagnose')
  assert.equal(sessionsIn(run).filter(({ verdict }) => verdicts.includes(verdict)).length, input.logs.length)
  return run
}

/** Repairs a copy, with backup, read-back, proof and rescan. */
export function repair(input: Input): Run {
  using scratch = new Scratch()
  const { root, logs } = scratch.copy(input)
  const run = command(scratch, root, 'repair', logs.length === 1 ? logs[0]! : '--all', '--apply')
  const { outcomes } = JSON.parse(run.output) as { outcomes: { after?: Session }[] }
  assert.equal(outcomes.filter(({ after }) => after?.verdict === 'unmigrated').length, logs.length)
  return run
}

export const median = <Item>(items: Item[], valueOf: (item: Item) => number): Item =>
  items.toSorted((a, b) => valueOf(a) - valueOf(b))[items.length >> 1]!

type Results<Works extends (() => unknown)[]> = { [At in keyof Works]: ReturnType<Works[At]> }

/** Takes turns, so that a slow moment of the machine meets all alike, and gives the median run of each. */
export function sideBySide<const Works extends (() => { ms: number })[]>(...works: Works): Results<Works> {
  const rounds = Array.from({ length: RUNS }, () => works.map((work) => work()))
  return works.map((_, at) => median(rounds, (round) => round[at]!.ms)[at]) as Results<Works>
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}
