import type { Failure } from './failures/index.ts'
import type { Finding, Risk } from './findings.ts'

export const VERDICTS = [
  'corrupt',
  'unrepairable',
  'repairable',
  'unknown',
  'too-new',
  'empty',
  'unmigrated',
  'ok',
] as const
export type Verdict = (typeof VERDICTS)[number]

export const needsRepair = (verdict: Verdict): boolean =>
  verdict === 'repairable' || verdict === 'unrepairable' || verdict === 'corrupt'

/** Who gave a verdict: the built-in checks (as of that DSH version) or an installed DSH. */
export interface Judge {
  by: 'built-in' | 'referee'
  dshVersion: string
}

export const BUILT_IN_JUDGE: Judge = { by: 'built-in', dshVersion: '0.1.7' }

/** What the file system and the header line say of a session. */
export interface SessionEntry {
  /** The log file that DSH would pick. It is the session's key in every call, since ids can clash. */
  path: string
  id: string
  formatVersion: number
  compressed: boolean
  size: number
  modifiedAt: number
  cwd?: string
  createdAt?: number
  parentId?: string
}

/** What reading the whole log says of it. */
export interface Diagnosis {
  verdict: Verdict
  /** Whether a v4 DSH would list, load and resume the log as it is; null when it was not checked. */
  opens: boolean | null
  findings: Finding[]
  /** The highest risk among the default repairs. */
  risk?: Risk
  /** Why the verdict is `unknown` or `corrupt`. */
  failure?: Failure
  judge: Judge
  title?: string
  events: number
  turns: number
  /** The time of the last answer a model completed; it confirms an earlier repair. */
  lastAnswerAt?: number
}

export type Session = SessionEntry & Diagnosis

export const unchecked = (failure: Failure | undefined): Diagnosis => ({
  verdict: 'unknown',
  opens: null,
  findings: [],
  failure,
  judge: BUILT_IN_JUDGE,
  events: 0,
  turns: 0,
})

/** What was opened. Store checks apply only when `root` is set. */
export interface Location {
  kind: 'home' | 'root' | 'project' | 'session' | 'file'
  path: string
  root?: string
  home?: string
  demo: boolean
}

export interface DshHome {
  path: string
  foundBy: 'environment' | 'default' | 'process' | 'profile' | 'search'
  sessions: number
}

export interface DshInstall {
  path: string
  kind: 'desktop' | 'global' | 'npx' | 'chosen'
  version: string
}
