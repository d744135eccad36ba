import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Place, Risk } from '#shared/findings.ts'
import type { Json, JsonObject, JsonPath } from '#shared/json.ts'
import type { Params } from '#shared/language.ts'
import { PACKED_TYPES } from '../log/events.ts'
import type { FormatVersion, Header, Outline } from '../log/log.ts'
import type { SessionState } from './state.ts'

/**
 * How DSH's loader takes a fault; one without this loads.
 * - `always`: refused wherever it lies (container, header, and the hard row checks of v3 and v4).
 * - `when-read`: refused, unless an earlier `deferred` fault has already cut the log short.
 * - `deferred`: the row decoder rejects it. DSH drops the rest in silence, or refuses if a `turn/end` follows.
 */
export type Refusal = 'always' | 'when-read' | 'deferred'

/**
 * How a repair may differ from the source's conversation. The proof stops any difference that is not declared.
 * - `repeat`: removes a copy; the proof requires that the content survives elsewhere.
 * - `synthetic`: removes a closing result that DSH made up.
 * - `reworded`: changes the content of a message that stays. At least medium risk.
 * - `set-aside`: takes conversation out. High risk.
 */
export type Difference = 'repeat' | 'synthetic' | 'reworded' | 'set-aside'

export interface Fault {
  code: FindingCode
  /** Separates findings of one code, such as by the unknown type's name. */
  cause?: string
  refusal?: Refusal
  dshSays?: string
  /** The risk of the repair; absent when there is none. */
  risk?: Risk
  declares?: Difference
  path?: JsonPath
  params?: Params
  choices?: string[]
  culprit?: string
  /** Other faults of the same row follow from this one and join its finding. */
  spreads?: boolean
  /** The id of the finding that this fault follows from, and joins. */
  follows?: string
}

/** A fault of the file or header. Writing the log anew is its repair, so it has no edits. */
export interface FileFault extends Fault {
  place: Place
}

/** Names a row for a later edit, and is small enough to keep. */
export interface RowRef {
  /** Its position in the rows being checked; negative for a row inserted in this pass. */
  readonly index: number
  readonly origin: number
  readonly frame: number
  /** Below -1 for a row inserted in this pass. References may cite that number; the rewriter resolves it. */
  readonly seq: number
  /** Its seq in the stored file, where an earlier pass has given it another. */
  readonly storedSeq?: number
}

export const HEADER_ROW: RowRef = { index: 0, origin: -1, frame: 0, seq: -1 }

/** A row under inspection. `type` and `data` follow the edits made to `value`. */
export interface Event {
  readonly ref: RowRef
  readonly value: JsonObject
  readonly type: string
  /** Empty when the row's `data` is not an object. */
  readonly data: JsonObject
  /** Stands for a sound packed row until `value` or `data` is read, which then costs a parse. */
  readonly outline: Outline | undefined
  /** The stored line, for a quick test before walking the value; undefined once the row has been edited. */
  readonly raw: Buffer | undefined
  readonly width: number
  /** Rows are missing just before it. */
  readonly afterGap: boolean
  /** The last repair that inserted, moved or changed it in this pass. */
  readonly editedBy: Mend | undefined
}

/** The `turn`, `step` and `index` in an event's `data`. */
export const placeOf = (event: Event): JsonObject => event.outline ?? event.data

/**
 * The edits of one fault. Each applies to the fault's own row unless another is named. An edit to the event under
 * inspection takes effect at once, so that later rules see it as fixed. Advice that was not accepted changes nothing.
 */
export interface Mend {
  readonly findingId: string
  /** The user's choice among the fault's `choices`, or the first of them. */
  readonly choice: string | undefined
  /** Whether the edits take effect. */
  readonly active: boolean
  /** The same repair, with another row as its own. */
  on(row: RowRef | undefined): Mend
  /** An empty path replaces the whole row. */
  set(path: JsonPath, value: Json, row?: RowRef): Mend
  /** Deletes a member or array item, and records its value for the receipt. */
  unset(path: JsonPath, row?: RowRef): Mend
  remove(row?: RowRef): Mend
  /**
   * Inserts an event without `seq` (and, to take its neighbour's, without `time`), and returns its provisional seq.
   * By default it goes before the event under inspection, or at the end during `finish`, and passes through every
   * rule at once. One placed before an earlier row is checked in the next pass.
   */
  insert(event: JsonObject, before?: RowRef): number
  /** Moves a row found by `Check.ahead`, or an earlier one, to where `insert` would put it, and checks it there. */
  pull(event: Event): Mend
  /** Moves a row, whose value is given, to before another or to the end. References follow it. */
  move(row: RowRef, value: JsonObject, before?: RowRef): Mend
  /** Notes that rows are missing before this one, so that the faults which follow from that join this finding. */
  gap(row?: RowRef): Mend
  /** `undefined` deletes the member. */
  setHeader(key: string, value: Json | undefined): Mend
}

export interface ChildFact {
  id: string
  createdAt: number
  /** The data of the child's own descriptor, when it has exactly one. */
  descriptor?: JsonObject
}

/** Stored rows that pass the built-in checks, but that an installed DSH throws on. */
export interface RefereeRefusal {
  rows: number[]
  version: string
  dshSays: string
}

/** What rules may know of the world around a log. Plain data, so that it crosses threads and keys the cache. */
export interface Surroundings {
  /** The id that the session folder's name stands for, when the log lies in one. */
  folderId?: string
  /** Inside a sessions root, the OS whose DSH reads it. A log from elsewhere is judged as the OS that wrote it. */
  platform?: 'win32' | 'posix'
  /** For a lost header: the `cwd` that siblings or the workspace registry give for this project folder. */
  projectCwd?: string
  /** Older generations in the same folder, newest first. */
  olderLogs?: string[]
  /** The home's attachment folder; null when there is a home without one. */
  attachmentsFolder?: string | null
  /** The presets that the home's DSH has, when they can be told. */
  presets?: string[]
  /** Event types that an installed DSH knows. */
  knownTypes?: string[]
  refusal?: RefereeRefusal
  children?: ChildFact[]
  /** The header names a parent that is not in the store. */
  parentMissing?: boolean
}

/** What a rule is given. */
export interface Check {
  readonly version: FormatVersion
  readonly header: Header
  readonly surroundings: Surroundings
  /** The session as it stands before the event under inspection. */
  readonly state: SessionState
  /** The finding whose lost rows lie earlier in this turn, if any. */
  readonly gap: string | undefined
  /** The same for any earlier turn. */
  readonly lastGap: string | undefined
  /** Whether the home holds this attachment. */
  hasAttachment(attachmentId: string): boolean
  /** Reports a fault of the event under inspection, or of an earlier row. */
  report(fault: Fault, row?: RowRef): Mend
  /** Further edits for a fault reported before, on the event under inspection. They make no new finding. */
  extend(mend: Mend): Mend
  /** The repair that inserted the row with this provisional seq. */
  insertedBy(seq: number): Mend | undefined
  /** The first of the next few hundred rows that is `wanted`, looking no further than one that is a `boundary`. */
  ahead(wanted: (event: Event) => boolean, boundary?: (event: Event) => boolean): Event | undefined
  /** Has later rules see a legal legacy row in its modern shape. The stored row changes only if it is edited. */
  readAs(value: JsonObject): void
}

export interface Rule {
  /** The types it inspects and folds; all but chunks when absent. `CHUNK_TYPES` may be listed. */
  types?: readonly string[]
  /** Reports faults and mends them. It must not change the rule's state: the row may yet be removed or preceded. */
  inspect?(event: Event): void
  /** Takes the mended event into the rule's state, in final order. */
  fold?(event: Event): void
  finish?(): void
  /** Whether `finish` would report a refusal if the log ended here. */
  refusesEnd?(): boolean
}

/** Makes a rule for one pass over one log; undefined when it does not apply to that format. */
export type RuleFactory = (check: Check) => Rule | undefined

export const CHUNK_TYPES = ['assistant/chunk', ...PACKED_TYPES] as const

/** In `Rule.types`, stands for every type but chunks. */
export const ANY_EVENT = '*'

/** The part of `Check` that mending of the row sequence uses. It names each row, since it inspects no event. */
export interface Reporter {
  report(fault: Fault, row: RowRef): Mend
}
