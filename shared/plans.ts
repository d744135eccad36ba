import type { Failure } from './failures/index.ts'
import type { ByteRange, Finding, Risk } from './findings.ts'
import type { Judge, Session } from './sessions.ts'

/** A change the user asks for, as opposed to the repair of a fault. */
export type Transform =
  | { kind: 'shrink' }
  | { kind: 'rename-tool'; from: string; to: string }
  /** Both as in the stored log. `row` tells apart messages that share a seq, as in a fork. */
  | { kind: 'withdraw'; seq: number; row?: number }
  | { kind: 'replace-preset'; preset: string }
  | { kind: 'legacy-reader' }
  /** The session moves to the project folder of `cwd`. */
  | { kind: 'rehome'; cwd: string }
  /** The edited JSONL `file`, whose SHA-256 is `digest`, takes the place of the log. */
  | { kind: 'repack'; file: string; digest: string }
  /** A new session `id` beside the untouched original, with all turns or only the last ones. */
  | { kind: 'copy'; id: string; keepLastTurns?: number }

/** With the same bytes, the same options give the same result. */
export interface PlanOptions {
  /** Ids of errors to leave as they are. */
  skip?: string[]
  /** Ids of advice whose repair is wanted. */
  accept?: string[]
  /** Finding id to one of its `choices`. */
  choices?: Record<string, string>
  transform?: Transform
}

/** Counted in rows. A row that is only renumbered is not `changed`. */
export interface ChangeCounts {
  inserted: number
  removed: number
  changed: number
  moved: number
  renumbered: number
}

export interface PlanSummary {
  /** Every finding, whether its repair is in the plan or not. */
  findings: Finding[]
  /** Ids of the findings that the plan repairs. */
  repairs: string[]
  /** Ids of the errors that are left afterwards. */
  remaining: string[]
  /** Absent when the plan changes nothing. */
  risk?: Risk
  /** The simulated result opens and has no error but the skipped ones. */
  publishable: boolean
  changes: ChangeCounts
  /** The conversation that a high-risk step sets aside; the first `MAX_PLACES` rows. */
  setAside: { row: number; type: string; excerpt: string }[]
}

/** A plan for one session, or for the faults of a store. */
export interface Preview extends PlanSummary {
  /** Names these options on these bytes; applying it fails if the bytes have changed. */
  planId: string
  /** The session's log, or the sessions root. */
  path: string
  /** Why it cannot be applied at this moment, such as DSH holding the session. */
  blockedBy?: Failure
}

/** Every byte of the source is in exactly one of the three. */
export interface ByteAccount {
  kept: number
  rewritten: number
  quarantined: ByteRange[]
}

/** What a log's rewrite did, measured on the bytes that were read back. */
export interface RewriteRecord {
  changes: ChangeCounts
  bytes: ByteAccount
  /** Source rows that are not in the result. The backup has them. */
  removedRows: number[]
  /** Pieces of conversation in the source: found in order, and different as the plan declared. */
  proof: { pieces: number; conserved: number; declared: number }
}

export interface Receipt {
  id: string
  batchId: string
  time: number
  /** Absent for a repair of the store. */
  sessionId?: string
  title?: string
  /** The sessions root it was made in, if any. */
  root?: string
  /** The log as published, or the store file that was changed. */
  path: string
  findings: Finding[]
  risk: Risk
  rewrite?: RewriteRecord
  judge: Judge
  backupFolder: string
  backupSize: number
  state: 'applied' | 'undone'
  /** Steps that wait until DSH is stopped. */
  pending: ('cache' | 'workspace')[]
  /** When a later request succeeded in DSH. */
  confirmedAt?: number
}

export type RepairOutcome = { path: string; id?: string } & (
  | { status: 'repaired'; receipt: Receipt; /** A rescan of the published file. */ after?: Session }
  | { status: 'planned'; preview: Preview }
  | { status: 'skipped'; reason: Failure }
  | { status: 'failed'; reason: Failure; originalUntouched: boolean }
)

export interface BatchResult {
  batchId: string
  outcomes: RepairOutcome[]
  cancelled: boolean
}

export type UndoOutcome = { receiptId: string; path: string; id?: string } & (
  | { status: 'restored' }
  /** `forceable`: the session has grown since, and the reason says what would be lost. */
  | { status: 'refused'; reason: Failure; forceable: boolean }
)

export interface Progress {
  done: number
  total: number
  path: string
  /** Cancelling takes effect between sessions and before `publishing`. */
  step: 'planning' | 'backing-up' | 'writing' | 'verifying' | 'publishing' | 'rescanning'
}
