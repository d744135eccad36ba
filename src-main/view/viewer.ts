import { statSync } from 'node:fs'
import type { Handlers, InputOf, OutputOf } from '#shared/contract/route.ts'
import type { viewRoutes } from '#shared/contract/views.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { PlanOptions } from '#shared/plans.ts'
import type { RowFilter, RowSummary, SpotQuery, ViewTarget } from '#shared/views.ts'
import { openStored } from '../log/stored.ts'
import type { Surroundings } from '../rules/rule.ts'
import type { Comparison } from './comparison.ts'
import { damageMap } from './damage-map.ts'
import { partsBetween } from './frame-parts.ts'
import { IndexedLog } from './indexed-log.ts'
import { Latest } from './latest.ts'
import { pageOf } from './page.ts'
import { filterRows, type RowList } from './row-filter.ts'
import { spotOf } from './spots.ts'
import { textPiece, transcriptPage } from './transcript-page.ts'
import { treeOf } from './tree.ts'

type Routes = typeof viewRoutes

/** What the service adds to each call of the window. */
export interface ViewSetting {
  surroundings: Surroundings
  scratchFolder: string
}

export type Viewer = {
  [Name in keyof Handlers<Routes>]: (input: InputOf<Routes[Name]> & ViewSetting) => Promise<OutputOf<Routes[Name]>>
}

type Target = ViewTarget & ViewSetting

interface Stamp {
  path: string
  inode: string
  size: number
  modifiedAt: number
}

function stampOf(path: string): Stamp {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  if (!stats) throw new WorkbenchError('unreadable', { path, cause: 'ENOENT' })
  return { path, inode: String(stats.ino), size: Number(stats.size), modifiedAt: Number(stats.mtimeNs) }
}

/** Answers the window's calls for one log at a time. */
export function createViewer(): Viewer {
  const stored = new Latest<IndexedLog>((log) => log.close())
  const planned = new Latest<Comparison>((comparison) => comparison.close())
  const filtered = new Latest<RowList>()
  const trees = new Latest<ReturnType<typeof treeOf>>()
  let stamp: Stamp | undefined

  /** While DSH only appends, pages keep to the reading that the window has opened, unless it asks afresh. */
  function notice(path: string, afresh = false): Stamp {
    const now = stampOf(path)
    const onlyGrew = stamp?.path === path && stamp.inode === now.inode && stamp.size < now.size
    if (afresh || !onlyGrew) stamp = now
    return stamp!
  }

  const before = ({ path, scratchFolder }: Target): Promise<IndexedLog> =>
    stored.get(notice(path), async (signal) => IndexedLog.read(await openStored(path), scratchFolder, signal))

  function compare(target: Target, options: PlanOptions): Promise<Comparison> {
    const { path, surroundings, scratchFolder } = target
    return planned.get([notice(path), options, surroundings], async (signal) => {
      const [{ Comparison }, log] = await Promise.all([import('./comparison.ts'), before(target)])
      return Comparison.plan(log, { surroundings, options, scratchFolder, signal })
    })
  }

  const logOf = async (target: Target): Promise<IndexedLog> =>
    target.after ? (await compare(target, target.after)).after() : before(target)

  function rowsOf(log: IndexedLog, { after }: Target, filter: RowFilter): Promise<RowList> {
    const list = (signal: AbortSignal): Promise<RowList> => filterRows(log, filter, signal)
    // The unfiltered list costs nothing, and must not push out a search.
    return Object.values(filter).some(Boolean)
      ? filtered.get([stamp, after, filter], list)
      : list(new AbortController().signal)
  }

  const nearest = (log: IndexedLog, row: number): number => Math.min(row, log.rows.count - 1)

  const viewer: Viewer = {
    viewOpen: async (input) => {
      notice(input.path, true)
      return (await logOf(input)).overview()
    },
    viewFrames: async (input) => {
      const { frames } = (await logOf(input)).file
      return pageOf(frames.count, input.from, input.count, (frame) => {
        const { bytes, state, rows } = frames.at(frame)!
        return { frame, bytes, state, rows: rows[1] - rows[0] }
      })
    },
    viewRows: async (input) => {
      const log = await logOf(input)
      const rows = await rowsOf(log, input, input.filter)
      return pageOf(rows.length, input.from, input.count, (position) => log.summary(rows.get(position)))
    },
    viewRow: async (input) => {
      const log = await logOf(input)
      return log.summary(nearest(log, input.row))
    },
    viewSpots: async (input) => {
      const log = await logOf(input)
      const rows = await rowsOf(log, input, input.filter)
      const stored = await before(input)
      const carriedOver = ({ storedByte, ...query }: SpotQuery): SpotQuery =>
        storedByte === undefined ? query : { origin: Math.min(stored.rowFromByte(storedByte), stored.rows.count - 1) }
      return input.queries.map((query) => spotOf(log, carriedOver(query), rows))
    },
    viewMap: async (input) => damageMap(await logOf(input), input.start, input.end, input.slices),
    viewTree: async (input) => {
      const log = await logOf(input)
      const request = { row: nearest(log, input.row), reveal: input.reveal, toggled: input.toggled }
      const tree = await trees.get([stamp, input.after, request], () => Promise.resolve(treeOf(log, request)))
      return tree(input.from, input.count)
    },
    viewBytes: async ({ space, from, count, ...target }) => {
      const log = await logOf(target)
      // A copy, since a view would carry its whole buffer to the window.
      if (space === 'decoded') return { bytes: new Uint8Array(log.text.read(from, from + count)), parts: [] }
      return log.withBytes((file) => ({
        bytes: new Uint8Array(file.subarray(Math.min(from, file.length), from + count)),
        parts: partsBetween(log, file, from, from + count),
      }))
    },
    viewTranscript: async (input) => transcriptPage(await logOf(input), input.scope, input.from, input.count),
    viewEntryAt: async (input) => (await logOf(input)).entries.positionOf(input.scope, input.row),
    viewText: async (input) => textPiece(await logOf(input), input.id, input.block, input.piece),
    viewDiff: async (input) => {
      notice(input.path, true)
      return (await compare(input, input.after)).page(input.findingId, input.from, input.count)
    },
    viewPairs: async ({ from, afterFrom, count, ...target }) => {
      const comparison = await compare(target, target.after)
      const [before, after] = [comparison.before, await comparison.after()]
      const available = Math.min(before.rows.count - from, after.rows.count - afterFrom)
      const pair = (at: number): [RowSummary, RowSummary] => [before.summary(from + at), after.summary(afterFrom + at)]
      return pageOf(available, 0, count, pair).items
    },
  }
  return viewer
}
