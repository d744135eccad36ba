import type { Failure } from './failures/index.ts'
import type { Finding } from './findings.ts'
import type { Translated } from './language.ts'
import type { PlanSummary, Transform } from './plans.ts'

export const WEIGHT_KINDS = {
  stream: { en: 'Word-by-word fragments', 'zh-CN': '逐字输出的片段' },
  tool: { en: 'Tool calls and output', 'zh-CN': '工具调用与输出' },
  assistant: { en: 'Answers and reasoning', 'zh-CN': '回答与思考过程' },
  user: { en: 'Your messages', 'zh-CN': '用户消息' },
  request: { en: 'Prompts and request settings', 'zh-CN': '提示词与请求设置' },
  other: { en: 'Other records', 'zh-CN': '其他记录' },
} satisfies Record<string, Translated>

export type WeightKind = keyof typeof WEIGHT_KINDS

/** Where the bytes of a log go. */
export interface Weight {
  size: number
  /** The rows once decoded, and their shares, largest first. */
  decoded: number
  kinds: { kind: WeightKind; bytes: number }[]
  frames: number
  /** What the file would lose if the same rows were written in large frames. */
  frameOverhead: number
  /** The size of the file that shrinking would write. */
  shrunkSize: number
}

/** The names that a session uses. */
export interface Names {
  /** The tools of the latest request. */
  declared: string[]
  /** Most called first. */
  called: { name: string; count: number }[]
  /** The presets that its DSH has, when they can be told. */
  presets: string[]
}

export const FINDING_FATES = {
  introduced: { en: 'Introduced by the edit', 'zh-CN': '本次编辑引入的问题' },
  gone: { en: 'Gone', 'zh-CN': '已消失的问题' },
  unchanged: { en: 'Already in the original', 'zh-CN': '原日志中已有的问题' },
} satisfies Record<string, Translated>

export type FindingFate = keyof typeof FINDING_FATES

/** What an edited JSONL file is like, beside its original. Without one, all its findings count as introduced. */
export interface RepackReport extends Record<FindingFate, Finding[]> {
  /** Imports exactly the bytes that were checked. */
  transform: Extract<Transform, { kind: 'repack' }>
  /** Whether a correct log can be made of it. */
  publishable: boolean
  /** What its repairs leave out of the file's own conversation. */
  setAside: PlanSummary['setAside']
  /** Why it may not take the place of the original. */
  refusal?: Failure
}

export interface SavedLog {
  path: string
  bytes: number
}

/** As DSH names its own sessions. */
export const newSessionId = (): string => `session-${crypto.randomUUID()}`
