import { describe, expect, it } from 'vitest'
import { formatRatio, occupancyLevel } from '#shared/health.ts'
import type { JsonObject } from '#shared/json.ts'
import { generateSession } from '../demo/generate.ts'
import { strugglingTurn } from '../demo/script.ts'
import { VitalsFold } from './fold.ts'

const SECOND = 1000
const MINUTE = 60 * SECOND

/** Plays events into a fold, in the first turn of a v4 session with a window of 1000 tokens. */
class Replay {
  fold = new VitalsFold(4)
  seq = 0
  now = 0

  constructor() {
    this.event('turn/start').event('request/context', { contextWindow: 1000 })
  }

  event(type: string, data: JsonObject = {}) {
    this.fold.push({ value: { type, seq: this.seq, time: this.now, data }, origin: this.seq++ })
    return this
  }

  wait(ms: number) {
    this.now += ms
    return this
  }

  answer(usage?: JsonObject) {
    return this.event('assistant/message', { usage })
  }

  call(callId: string, name = 'read', input: JsonObject = {}) {
    return this.event('tool/call', { callId, name, arguments: JSON.stringify(input) })
  }

  result(toolCallId: string, code?: string, text = '') {
    const message = { toolCallId, content: [{ type: 'text', text }] }
    return this.event('tool/result', { message, error: code === undefined ? undefined : { name: 'Error', code } })
  }

  run(tool: string, code?: string, { text = '', input = {} } = {}) {
    return this.call('c', tool, input).result('c', code, text)
  }

  streak() {
    return this.run('read', 'ENOENT').run('read', 'ENOENT')
  }

  get vitals() {
    return this.fold.read(this.now)
  }
}

describe('every format', () => {
  it.each([0, 1, 2, 3, 4] as const)('gives the same picture of a v%i session', (version) => {
    const { rows } = generateSession({
      seed: 2,
      version,
      turns: 3,
      compactEvery: 2,
      script: [strugglingTurn('en')],
      title: 'Build',
    })
    const fold = new VitalsFold(version)
    rows.forEach((value, origin) => fold.push({ value, origin }))
    const usage = (rows.findLast((row) => row.type === 'assistant/message')!.data as { usage: Record<string, number> })
      .usage
    const vitals = fold.read(rows.at(-1)!.time as number)
    expect(vitals).toMatchObject({
      title: 'Build',
      occupancy: { state: 'measured', ratio: (usage.inputTokens! + usage.cacheReadTokens!) / 128_000, stale: false },
      alerts: [{ tool: 'bash', failureClass: 'exit-1', count: 4, previousTurn: true }],
      ended: [{ tool: 'read', failureClass: 'fs-missing', count: 2, reason: 'success' }],
      compactions: [{ request: 6 }],
      incomplete: [],
    })
    expect(vitals.chart).toHaveLength(16)
    expect(rows[vitals.alerts[0]!.last.row]).toMatchObject({ type: 'tool/result', seq: vitals.alerts[0]!.last.seq })
  })
})

describe('occupancy', () => {
  const measured = () => new Replay().answer({ inputTokens: 100, outputTokens: 900, cacheReadTokens: 300 })

  it('counts input and both caches, and never output', () => {
    expect(measured().vitals.occupancy).toMatchObject({ ratio: 0.4, sample: { seq: 2 } })
    expect(measured().answer({ inputTokens: 1, cacheWriteTokens: 499 }).vitals.occupancy).toMatchObject({ ratio: 0.5 })
  })

  it('takes the usage in the stream of an attempt', () => {
    const stream = [{ type: 'chunk', chunk: { type: 'usage', usage: { inputTokens: 700 } } }]
    expect(measured().event('assistant/attempt', { stream }).vitals.occupancy).toMatchObject({ ratio: 0.7 })
  })

  it('turns amber at 50% and red at 65%', () => {
    expect(
      [0.004, 0.499, 0.5, 0.57, 0.649, 0.65].map((ratio) => `${formatRatio(ratio)} ${occupancyLevel(ratio)}`),
    ).toEqual(['<1% ok', '49% ok', '50% warning', '57% warning', '64% warning', '65% error'])
  })

  it('is stale after 90 seconds', () => {
    expect(measured().wait(90 * SECOND).vitals.occupancy).toMatchObject({ stale: false })
    expect(measured().wait(91 * SECOND).vitals.occupancy).toMatchObject({ stale: true })
  })

  it.each<[string, (replay: Replay) => Replay, string]>([
    ['an answer without usage', (replay) => replay.answer(), 'measured'],
    ['the same window again', (replay) => replay.event('request/context', { contextWindow: 1000 }), 'measured'],
    ['a malformed usage', (replay) => replay.answer({ inputTokens: -1 }), 'waiting'],
    ['another window', (replay) => replay.event('request/context', { contextWindow: 2000 }), 'waiting'],
    ['a request with no window', (replay) => replay.event('request/context').answer({ inputTokens: 5 }), 'no-window'],
    ['the start of a compaction', (replay) => replay.event('compaction/start'), 'compacting'],
    ...['compaction/summary', 'compaction/end', 'session/end-seed'].map(
      (type): [string, (replay: Replay) => Replay, string] => [
        `a compaction and ${type}`,
        (replay) => replay.event('compaction/start').event(type),
        'waiting',
      ],
    ),
  ])('after %s', (_, play, state) => expect(play(measured()).vitals.occupancy.state).toBe(state))

  it('ignores the zeros of a failed request', () => {
    expect(measured().answer({ inputTokens: 0, outputTokens: 0 }).vitals.occupancy).toMatchObject({ ratio: 0.4 })
  })

  it('thins the chart of a long session, and keeps its peak and its end', () => {
    const replay = new Replay()
    for (let request = 1; request <= 5000; request++)
      replay.answer({ inputTokens: request === 1234 ? 990 : 500 - (request % 7) })
    const { chart } = replay.vitals
    expect(chart.length).toBeLessThanOrEqual(401)
    expect(chart).toContainEqual(expect.objectContaining({ request: 1234, ratio: 0.99 }))
    expect(chart.at(-1)!.request).toBe(5000)
  })
})

describe('failure streaks', () => {
  it.each([
    ['TOOL_TIMEOUT', 'timeout'],
    ['INVALID_URL', 'url-hostname'],
    ['FS_NOT_FOUND', 'fs-missing'],
    ['EPERM', 'fs-denied'],
    ['UNKNOWN_TOOL', 'error:unknown_tool'],
  ])('classes %s as %s', (code, failureClass) => {
    expect(new Replay().run('x', code).run('x', code).vitals.alerts).toMatchObject([{ failureClass, count: 2 }])
  })

  it.each([
    ['bash', 'boom\n[exit code: 2]\n', ['exit-2']],
    ['bash', 'Error: failed\n[exit code: 0]', []],
    ['bash', '[exit code: 2] was expected', []],
    ['read', '[exit code: 2]', []],
  ])('judges the %s output %j', (tool, text, classes) => {
    const { alerts } = new Replay().run(tool, undefined, { text }).run(tool, undefined, { text }).vitals
    expect(alerts.map((alert) => alert.failureClass)).toEqual(classes)
  })

  it('needs two failures, whatever their targets and whatever other tools do between', () => {
    const replay = new Replay().run('read', 'ENOENT', { input: { file_path: 'a', command: 'no' } }).run('grep')
    expect(replay.vitals.alerts).toEqual([])
    expect(replay.run('read', 'ENOENT', { input: { path: 'b'.repeat(200) } }).vitals.alerts).toMatchObject([
      { count: 2, targets: ['a', 'b'.repeat(120)], first: { seq: 3 }, last: { seq: 7 } },
    ])
  })

  it('counts only the first result of a known call', () => {
    expect(new Replay().run('read', 'ENOENT').result('c', 'ENOENT').result('other', 'ENOENT').vitals.alerts).toEqual([])
  })

  it('puts the latest streak first, and long tasks last', () => {
    const replay = new Replay().call('slow', 'job').streak().run('edit', 'E').run('edit', 'E').run('read', 'ENOENT')
    expect(replay.wait(5 * MINUTE).vitals.alerts.map((alert) => alert.tool)).toEqual(['read', 'edit', 'job'])
  })

  it.each<[string, (replay: Replay) => unknown]>([
    ['success', (replay) => replay.run('read')],
    ['cancel', (replay) => replay.run('read', 'ABORTED')],
    ['new-class', (replay) => replay.run('read', 'EACCES')],
    ['next-turn', (replay) => replay.event('turn/end').event('turn/start').run('read', 'ENOENT')],
    ['expired', (replay) => replay.event('turn/end').wait(10 * MINUTE)],
    [
      'expired',
      (replay) =>
        replay
          .event('turn/end')
          .wait(11 * MINUTE)
          .event('turn/start')
          .run('read'),
    ],
    ['out-of-order', (replay) => Object.assign(replay, { seq: 3 }).event('step/start')],
    ['integrity', (replay) => replay.fold.push({ value: undefined, origin: 6 })],
    ['integrity', (replay) => Object.assign(replay, { seq: 30 }).event('step/start')],
    ['integrity', (replay) => replay.fold.damage('bad-frame')],
  ])('ends with %s', (reason, end) => {
    const replay = new Replay().streak()
    expect(replay.vitals.alerts).toHaveLength(1)
    end(replay)
    expect(replay.vitals).toMatchObject({ alerts: [], ended: [{ reason, count: 2 }] })
    expect(replay.vitals.incomplete).toHaveLength(['integrity', 'out-of-order'].includes(reason) ? 1 : 0)
  })

  it('sends a failure from an earlier turn straight to the history', () => {
    const replay = new Replay().call('late').event('turn/end').event('turn/start').result('late', 'ENOENT')
    expect(replay.vitals).toMatchObject({ alerts: [], ended: [{ reason: 'late-turn' }] })
  })

  it('stays for ten minutes after its turn', () => {
    expect(
      new Replay()
        .streak()
        .event('turn/end')
        .wait(9 * MINUTE).vitals.alerts,
    ).toMatchObject([{ previousTurn: true }])
  })

  it('skips rows that were written twice', () => {
    const replay = Object.assign(new Replay().streak(), { seq: 4 }).run('read', 'ENOENT').event('step/end')
    expect(replay.vitals).toMatchObject({ alerts: [{ count: 2 }], incomplete: [] })
  })

  it('keeps the last eight that ended, newest first', () => {
    const replay = new Replay()
    for (let round = 1; round <= 10; round++) replay.wait(1).streak().run('read')
    expect(replay.vitals.ended.map((alert) => alert.endedAt)).toEqual([10, 9, 8, 7, 6, 5, 4, 3])
  })
})

describe.each<[string, (replay: Replay) => Replay, (replay: Replay) => Replay]>([
  ['call', (replay) => replay.call('c', 'bash', { command: 'make' }), (replay) => replay.result('c')],
  [
    'job',
    (replay) => replay.event('job/registered', { jobId: 'j', kind: 'bash', label: 'make' }),
    (replay) => replay.event('job/settled', { jobId: 'j' }),
  ],
])('a long %s', (_, start, settle) => {
  const after = (seconds: number) => start(new Replay()).wait(seconds * SECOND)

  it('shows from 300 seconds', () => {
    expect(after(299).vitals.alerts).toEqual([])
    expect(after(300).vitals.alerts).toMatchObject([{ kind: 'long-task', tool: 'bash', targets: ['make'] }])
  })

  it('leaves no trace when it ends sooner', () => {
    expect(settle(after(299)).wait(MINUTE).vitals).toMatchObject({ alerts: [], ended: [] })
  })

  it.each<[string, (replay: Replay) => Replay]>([
    ['settled', settle],
    ['turn-ended', (replay) => replay.event('turn/end')],
    ['unconfirmed', (replay) => replay.wait(25 * MINUTE)],
  ])('ends with %s', (reason, end) => expect(end(after(300)).vitals).toMatchObject({ alerts: [], ended: [{ reason }] }))
})
