import { basename, join, relative } from 'node:path'
import { CURRENT_VERSION } from '../log/log.ts'
import { generationName } from '../log/names.ts'
import type { Comparison } from './compare.ts'
import { copyOf, rightFolder, type Copy } from './copies.ts'
import type { Choice, StoreFault } from './faults.ts'
import type { Memory } from './memory.ts'
import { isForeign, type Projects } from './projects.ts'

export interface Setting {
  root: string
  compressed: boolean
  projects: Projects
  memory: Memory
}

/** DSH's objection to a log's name or place. */
function objection(copy: Copy, { root, compressed }: Setting): StoreFault | undefined {
  const { path: file, id, head, flaw } = copy
  if (!flaw) return undefined
  const expected = join(rightFolder(root, copy), generationName(copy.version, compressed))
  const fault = { file, params: { id, expected }, blocks: 'list' as const }
  const layout = { ...fault, code: 'root-layout-conflict' as const, cause: flaw }
  switch (flaw) {
    case 'misplaced': {
      const dshSays = `header id "${id}" and cwd identify "${expected}"`
      return {
        ...fault,
        code: 'path-identity-mismatch',
        dshSays,
        blocks: head.status === 'listed' ? 'list' : 'session',
      }
    }
    case 'wrong-encoding': {
      const [ending, setting] = compressed ? ['.jsonl', 'zstd'] : ['.jsonl.zstd', 'none']
      return { ...layout, dshSays: `uses ${ending}, but this backend is configured for compression "${setting}"` }
    }
    case 'flat-file':
      return { ...layout, dshSays: 'uses the unsupported flat-file layout' }
    case 'name-version':
      return { ...layout, dshSays: head.dshSays, blocks: head.status === 'hidden' ? 'session' : 'list' }
    case 'ignored-name':
      return { ...fault, code: 'log-name-ignored', blocks: 'session' }
  }
}

/** Undefined when one of the two cannot be read. */
const compared = (rival: Copy, keeper: Copy, { memory }: Setting): Promise<Comparison | undefined> =>
  memory
    .recall(`compare ${rival.path}`, `${rival.identity} ${keeper.identity}`, async () =>
      (await import('./compare.ts')).compareLogs(rival.path, keeper.path),
    )
    .catch(() => undefined)

/** The default comes first, and never sets a message aside. */
function choicesFor({ onlyHere }: Comparison, replaces: boolean): Choice[] {
  if (onlyHere === 0) return ['keep-current']
  return replaces ? ['keep-other', 'keep-both', 'keep-current'] : ['keep-both', 'keep-current', 'keep-other']
}

function withRival(
  fault: StoreFault,
  keeper: Copy,
  rival: Copy,
  comparison: Comparison,
  choices: Choice[],
  root: string,
): StoreFault {
  const { onlyHere, onlyThere } = comparison
  return {
    ...fault,
    // Each choice is a decision of its own.
    cause: choices.length > 1 ? relative(root, rival.path) : fault.cause,
    params: { id: keeper.id, ...fault.params, current: keeper.path, onlyHere, onlyThere },
    remedy: { kind: 'rival', keeper, rival, onlyHere, onlyThere, choices },
  }
}

async function rivalFault(rival: Copy, keeper: Copy, setting: Setting): Promise<StoreFault> {
  const own = objection(rival, setting)
  const sessions = [keeper.path, rival.path]
  const fault: StoreFault =
    own?.code === 'root-layout-conflict'
      ? { ...own, sessions }
      : {
          code: 'duplicate-session-id',
          file: rival.path,
          sessions,
          dshSays: own?.dshSays ?? `duplicate JSONL session id "${rival.id}" appears in multiple project directories`,
          blocks: rival.head.status === 'listed' && (own ?? keeper.head.status === 'listed') ? 'list' : 'session',
        }
  const comparison = await compared(rival, keeper, setting)
  if (!comparison) return fault
  return withRival(fault, keeper, rival, comparison, choicesFor(comparison, comparison.onlyThere === 0), setting.root)
}

async function* outgrownGenerations(keeper: Copy, setting: Setting): AsyncGenerator<StoreFault> {
  for (const path of keeper.older) {
    const older = await copyOf(path, setting.memory, { folder: keeper.folder })
    const comparison = older && (await compared(older, keeper, setting))
    if (!older || !comparison?.later) continue
    const fault: StoreFault = { code: 'stale-higher-generation', file: path, sessions: [keeper.path] }
    // A successor without a single message is a half-written one.
    yield withRival(fault, keeper, older, comparison, choicesFor(comparison, comparison.there === 0), setting.root)
  }
}

function* placeFaults(keeper: Copy, setting: Setting): Generator<StoreFault> {
  const { path, head } = keeper
  const sessions = [path]
  const own = objection(keeper, setting)
  if (own && head.version === undefined && keeper.flaw !== 'misplaced') {
    yield { ...own, remedy: head.failure ? undefined : { kind: 'set-aside', identity: keeper.identity } }
    return
  }
  // Sent to `_no-cwd`, a session that has only lost its `cwd` would drop out of the sidebar.
  const lostCwd = head.status === 'listed' && head.cwd === undefined ? setting.projects.cwdAround(keeper) : undefined
  if (own) yield { ...own, sessions, remedy: { kind: 'place', keeper, cwd: lostCwd } }
  if (isForeign(head.cwd)) {
    const cwd = setting.projects.counterpartOf(head.cwd)
    const params = { value: head.cwd, cwd }
    yield {
      code: 'foreign-session',
      file: path,
      sessions,
      params,
      blocks: 'session',
      remedy: { kind: 'place', keeper, cwd },
    }
  }
}

function* headerFaults({ path, head, link, flaw, version }: Copy): Generator<StoreFault> {
  const fault = { file: path, sessions: [path], dshSays: head.dshSays }
  if (link) yield { ...fault, code: 'linked-folder', file: link, blocks: 'session' }
  else if (head.failure?.code === 'unreadable') {
    yield { ...fault, code: 'store-unreadable', params: head.failure.params, blocks: 'list' }
  } else if (head.dshSays !== undefined && flaw !== 'name-version') {
    // The repair of the log itself mends it, so it is not shown on the session a second time.
    yield { ...fault, code: 'header-breaks-list', sessions: [], blocks: 'list' }
  }
  if (version > CURRENT_VERSION) {
    const dshSays = `uses log format v${version}, but this harness reads only v${CURRENT_VERSION}`
    yield { ...fault, code: 'future-generation', params: { version, name: basename(path) }, dshSays, blocks: 'session' }
  }
}

/** What is wrong with the logs that claim one session id. */
export async function faultsOfGroup([keeper, ...rivals]: Copy[], setting: Setting): Promise<StoreFault[]> {
  if (!keeper) return []
  const faults = [keeper, ...rivals].flatMap((copy) => [...headerFaults(copy)])
  if (keeper.link) return faults
  faults.push(...placeFaults(keeper, setting))
  for (const rival of rivals) {
    if (rival.head.version === undefined && rival.flaw && rival.flaw !== 'misplaced')
      faults.push(...placeFaults(rival, setting))
    else faults.push(await rivalFault(rival, keeper, setting))
  }
  if (keeper.older.length > 0 && keeper.version <= CURRENT_VERSION)
    for await (const fault of outgrownGenerations(keeper, setting)) faults.push(fault)
  return faults
}
