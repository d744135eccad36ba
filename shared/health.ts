import type { Finding } from './findings.ts'
import type { Translated } from './language.ts'

export const AMBER_FROM = 0.5
export const RED_FROM = 0.65
export const STALE_AFTER_MS = 90_000
export const POLL_EVERY_MS = 1000

/** An event, as the timeline finds it. */
export interface Moment {
  row: number
  seq: number
  time: number
}

export interface Sample extends Moment {
  /** The size of the request, cached input included. */
  tokens: number
}

/** `waiting`: no request has been measured since the start, a compaction, a change of window, or damage. */
export type Occupancy =
  | { state: 'measured'; sample: Sample; window: number; ratio: number; stale: boolean }
  | { state: 'no-window'; sample: Sample; stale: boolean }
  | { state: 'compacting' | 'waiting' }

export interface Alert {
  kind: 'failures' | 'long-task'
  tool: string
  /** How the tool failed, such as `timeout` or `exit-1`. */
  failureClass?: string
  count: number
  /** The latest files, addresses or commands involved. */
  targets: string[]
  first: Moment
  last: Moment
  /** Its turn is over. */
  previousTurn: boolean
}

export type EndReason = keyof typeof END_REASONS
export type Incompleteness = keyof typeof INCOMPLETENESS
export type Reread = keyof typeof REREADS

export interface EndedAlert extends Alert {
  reason: EndReason
  endedAt: number
}

export interface ChartPoint extends Moment {
  /** Its number among the measured requests, from 1. */
  request: number
  ratio: number
}

/** What the rows of a log say at one moment. */
export interface Vitals {
  title?: string
  occupancy: Occupancy
  /** The most pressing first. */
  alerts: Alert[]
  /** Newest first. */
  ended: EndedAlert[]
  incomplete: Incompleteness[]
  /** A long session is thinned to its peaks. */
  chart: ChartPoint[]
  /** Each follows the request with that number. */
  compactions: (Moment & { request: number })[]
}

export interface Health extends Vitals {
  path: string
  id: string
  checkedAt: number
  /** The errors that the log holds now. */
  faults: Finding[]
  /** Whether DSH would load it again as it is now. */
  opens: boolean
  /** Why the file was last read again from its start. */
  reread?: Reread
}

export const occupancyLevel = (ratio: number): 'ok' | 'warning' | 'error' =>
  ratio >= RED_FROM ? 'error' : ratio >= AMBER_FROM ? 'warning' : 'ok'

/** Rounded down, so that the figure never crosses a threshold before its colour does. */
export const formatRatio = (ratio: number): string => (ratio < 0.01 ? '<1%' : `${Math.floor(ratio * 100 + 1e-9)}%`)

export const END_REASONS = {
  success: { en: 'The tool then succeeded', 'zh-CN': '该工具随后执行成功' },
  cancel: { en: 'The next call was cancelled', 'zh-CN': '下一次调用被取消' },
  'new-class': { en: 'The tool then failed in another way', 'zh-CN': '该工具随后出现了另一种失败' },
  'next-turn': { en: 'The tool failed again in a later turn', 'zh-CN': '该工具在之后的轮次再次失败' },
  'late-turn': { en: 'The failure arrived after its turn', 'zh-CN': '失败结果在所属轮次之后才到达' },
  expired: { en: 'Its turn ended ten minutes earlier', 'zh-CN': '所在轮次已结束十分钟' },
  'out-of-order': { en: 'The events went out of order', 'zh-CN': '事件顺序出现错乱' },
  integrity: { en: 'Part of the log could not be read', 'zh-CN': '部分日志无法读取' },
  settled: { en: 'The task ended', 'zh-CN': '任务已结束' },
  'turn-ended': { en: 'Its turn ended', 'zh-CN': '所在轮次已结束' },
  unconfirmed: { en: 'No end was recorded in 30 minutes', 'zh-CN': '30 分钟内没有结束记录' },
} satisfies Record<string, Translated>

export const INCOMPLETENESS = {
  'bad-frame': { en: 'Part of the file cannot be decoded.', 'zh-CN': '文件中有一部分无法解码。' },
  'bad-line': { en: 'A line cannot be read.', 'zh-CN': '有一行无法读取。' },
  gap: { en: 'Some events are missing.', 'zh-CN': '缺少部分事件。' },
  'out-of-order': { en: 'Some events are out of order.', 'zh-CN': '部分事件顺序错乱。' },
} satisfies Record<string, Translated>

export const REREADS = {
  replaced: { en: 'The file was replaced, so it was read again.', 'zh-CN': '文件被替换过，已重新读取。' },
  shortened: { en: 'The file became shorter, so it was read again.', 'zh-CN': '文件变短了，已重新读取。' },
  rewritten: { en: 'The file was rewritten, so it was read again.', 'zh-CN': '文件被改写过，已重新读取。' },
} satisfies Record<string, Translated>

/** The words that the window and the command share. */
export const HEALTH_TEXTS = {
  compacting: { en: 'Compacting', 'zh-CN': '正在压缩' },
  waiting: { en: 'Waiting for the next request', 'zh-CN': '等待下一次请求' },
  'no-window': { en: 'The window size is not recorded', 'zh-CN': '日志未记录上下文窗口大小' },
  failures: { en: '{tool} failed {count} times in the same way', 'zh-CN': '{tool} 以同样的方式失败了 {count} 次' },
  failure: { en: '{tool} failed', 'zh-CN': '{tool} 执行失败' },
  'long-task': { en: '{tool}: no end recorded after {minutes} min', 'zh-CN': '{tool} 已 {minutes} 分钟没有结束记录' },
  previousTurn: { en: 'Previous turn', 'zh-CN': '上一轮' },
  incomplete: { en: 'Record incomplete', 'zh-CN': '记录不完整' },
  refused: { en: 'DSH will not load this session again', 'zh-CN': 'DSH 下次将无法加载此会话' },
  faulty: { en: 'This session needs repair', 'zh-CN': '此会话需要修复' },
  calm: { en: 'No alerts', 'zh-CN': '没有告警' },
  noSession: { en: 'No session to follow', 'zh-CN': '没有可跟踪的会话' },
} satisfies Record<string, Translated>

/** The text of an alert as it stands at `now`, and what fills its slots. */
export function alertText(alert: Alert, now: number): [Translated, { tool: string; count: number; minutes: number }] {
  const { kind, tool, count, first } = alert
  const text = HEALTH_TEXTS[kind === 'failures' && count === 1 ? 'failure' : kind]
  return [text, { tool, count, minutes: Math.floor((now - first.time) / 60_000) }]
}
