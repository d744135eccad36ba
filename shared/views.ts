import type { Failure } from './failures/index.ts'
import type { ByteRange } from './findings.ts'
import type { JsonPath } from './json.ts'
import type { Params } from './language.ts'
import type { ChangeCounts, PlanOptions } from './plans.ts'
import type { TranscriptItem } from './transcript.ts'

/** A session's log as it is stored or, with `after`, as the repair with those options would write it. */
export interface ViewTarget {
  path: string
  after?: PlanOptions
}

export interface Page<Item> {
  total: number
  items: Item[]
}

export const HEADER_ROW = -1

export interface Overview {
  size: number
  decodedSize: number
  compressed: boolean
  frames: number
  rows: number
  events: number
  types: { type: string; count: number }[]
  /** Why the reading stopped before the end of the file. */
  stoppedBy?: Failure
}

export interface FrameSummary {
  frame: number
  bytes: ByteRange
  state: 'good' | 'wide' | 'corrected' | 'reframed' | 'torn' | 'failed' | 'garbage' | 'zeros' | 'skippable'
  /** The rows that start in it; the header line is not counted. */
  rows: number
}

export const ROW_KINDS = ['other', 'stream', 'tool', 'assistant', 'user', 'unreadable'] as const
export type RowKind = (typeof ROW_KINDS)[number]

export type RowEdit = 'inserted' | 'changed' | 'moved'

export interface RowSummary {
  row: number
  frame: number
  /** Empty for the header and for a line that is no event. */
  type: string
  kind: RowKind
  seq?: number
  /** How many events it stands for. */
  width: number
  time?: number
  /** The turn and step it lies in, or 0. */
  turn: number
  step: number
  decoded: ByteRange
  excerpt: string
  /** The row of a call's result, or of a result's call. */
  partner?: number
  /** The row that replaces it in the model's view. */
  shadowedBy?: number
  /** The first and last row that it replaces. */
  shadows?: [first: number, last: number]
  tail?: 'torn' | 'hidden'
  edit?: RowEdit
  /** Its row in the stored file; absent when a repair invents it. */
  origin?: number
}

/** What can be said of a row without an index of its log. */
export type RowOutline = Pick<RowSummary, 'row' | 'type' | 'kind' | 'seq' | 'width' | 'excerpt' | 'origin'>

export interface RowFilter {
  types?: string[]
  text?: string
  /** Only rows that hold a message. */
  messages?: boolean
}

/** One selection in every pane's terms. */
export interface Spot {
  frame?: number
  row?: number
  /** Its own row or, for bytes that hold none, the next one. */
  near: number
  /** The row's position in the filtered list, or that of the next row which passes. */
  index?: number
  /** The row in the stored file. */
  origin?: number
  seq?: number
  bytes?: ByteRange
  decoded?: ByteRange
  /** The very byte that was asked for, inside one of those ranges. */
  exact?: { space: ByteSpace; offset: number }
  /** Where the damage map draws it: a file offset, in proportion inside a frame. */
  position: number
}

/** `origin` is a row of the stored file; all else counts in the target. */
export interface SpotQuery {
  row?: number
  origin?: number
  path?: JsonPath
  seq?: number
  frame?: number
  bytes?: ByteRange
  byte?: { space: ByteSpace; offset: number }
  position?: number
  /** With `position`: a row to get beyond, however close the position. */
  past?: number
  /** With `row`: picks the field in which this text is found. */
  matching?: string
  /** An offset in the stored file, which stands for the first row from there on. */
  storedByte?: number
}

/** One entry for each equal slice of a range of the file. */
export interface DamageMap {
  /** Each slice's share of every `ROW_KINDS`, out of 255. */
  shares: Uint8Array
  /** `MAP_FLAGS`. */
  flags: Uint8Array
}

export const MAP_FLAGS = { frameStart: 1, turnStart: 2, shadowed: 4, edited: 8, torn: 16, damaged: 32 } as const

export interface TreeNode {
  path: JsonPath
  kind: 'object' | 'array' | 'string' | 'scalar'
  /** The value, or the start of it. */
  text: string
  /** Absent unless it has members. */
  open?: boolean
  decoded: ByteRange
}

export interface TreePage extends Page<TreeNode> {
  /** The position of the innermost node at the `reveal` offset. */
  revealed: number
}

export type PartKind = 'magic' | 'header' | 'blockHeader' | 'block' | 'checksum' | 'damaged' | 'restored' | 'garbage'

export interface BytePart {
  kind: PartKind
  bytes: ByteRange
  params: Params
}

export type ByteSpace = 'raw' | 'decoded'

export interface BytePage {
  bytes: Uint8Array
  parts: BytePart[]
}

/** How much of a text comes with its entry, and how much one `viewText` gives. */
export const TEXT_LENGTHS = { first: 4000, piece: 30_000 } as const

export interface TranscriptEntry {
  /** Its texts are cut short where `lengths` says they are longer. */
  item: TranscriptItem
  lengths: number[]
  /** Names it for `viewText`. */
  id: number
  /** The rows it stands for, with those before it that give no entry. The end is exclusive. */
  rows: [first: number, end: number]
  /** Its row in the stored file. */
  origin?: number
  startsTurn: boolean
  withdrawable: boolean
  shadowed: boolean
  edit?: RowEdit
}

/** A piece of a line; `changed` pieces are highlighted. */
export interface DiffPiece {
  text: string
  changed?: boolean
}

export interface DiffLine {
  same: boolean
  /** How deep the member lies in the row. */
  depth?: number
  before?: DiffPiece[]
  after?: DiffPiece[]
  /** Stands for this many lines that were left out to keep the page small. */
  omitted?: number
}

/** Rows that are the same on both sides, apart from their numbers. */
export interface UnchangedRun {
  kind: 'unchanged'
  before: number
  after: number
  count: number
  renumbered: number
}

export interface RowChange {
  /** A moved row has two entries: `left` where it was, and `moved` where it goes. */
  kind: RowEdit | 'removed' | 'left'
  before?: RowOutline
  after?: RowOutline
  findings: string[]
  lines: DiffLine[]
}

export interface ByteWindow {
  /** All the bytes concerned, of which `bytes` shows those from `start`. */
  range: ByteRange
  start: number
  bytes: Uint8Array
  frames: number
}

export interface ByteChange {
  kind: 'bytes'
  findings: string[]
  /** `after` is the same frame as its checksum proves it was written. */
  restored: boolean
  before: ByteWindow
  /** Absent when nothing takes their place. */
  after?: ByteWindow
}

export type DiffEntry = UnchangedRun | RowChange | ByteChange

export interface Branch {
  rows: [first: number, last: number]
  messages: Page<RowSummary>
}

export interface DiffPage {
  /** Counts changes; the unchanged runs between them come on top. */
  total: number
  entries: DiffEntry[]
  changes: ChangeCounts
  rows: [before: number, after: number]
  /** Where two writers carried on from the same event. */
  forks: { findingId: string; seq: number; branches: [Branch, Branch] }[]
}
