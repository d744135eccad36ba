import { hash } from 'node:crypto'
import { join } from 'node:path'
import { CURRENT_VERSION } from '../log/log.ts'
import { rootsOf } from './config.ts'
import { copiesById, type Copy } from './copies.ts'
import type { StoreFault } from './faults.ts'
import { entriesOf, fileState, orNothing, samePlace } from './files.ts'
import { HomeFaults } from './home-faults.ts'
import { withLinkRemedies } from './links.ts'
import { faultsOfGroup } from './log-faults.ts'
import type { Memory } from './memory.ts'
import { Projects } from './projects.ts'
import { Registry } from './registry.ts'
import { SQLITE_FOLDER, Walk } from './walk.ts'

/** A temporary file younger than this may still be in use. */
const ABANDONED_MS = 10 * 60_000

/** All that is known of a sessions root without diagnosing its logs. */
export interface Survey {
  compressed: boolean
  /** The logs that are shown as sessions. */
  copies: Copy[]
  faults: StoreFault[]
  projects: Projects
  /** Ids of the sessions that DSH's SQLite store has taken over. */
  takenOver: Set<string>
  watermarks: Map<string, number>
  unreadable: Walk['unreadable']
}

/** DSH takes the encoding from its configuration, but `--patch` leaves no trace, so without one the logs decide. */
function isCompressed(root: string, home: string | undefined, { folders }: Walk): boolean {
  const configured = home && rootsOf(home).find((setting) => samePlace(setting.root, root))?.compressed
  if (typeof configured === 'boolean') return configured
  return (
    2 * folders.filter(({ generations }) => generations.some(({ compressed }) => compressed)).length >= folders.length
  )
}

function* strayFaults({ temporary, unreadable, dangling }: Walk): Generator<StoreFault> {
  for (const { path, hides } of dangling)
    yield { code: 'log-link-broken', file: path, sessions: hides, blocks: 'session' }
  for (const { path, cause } of unreadable) {
    yield { code: 'store-unreadable', file: path, sessions: [path], params: { cause }, blocks: 'list' }
  }
  for (const file of temporary) {
    const state = orNothing(() => fileState(file))
    if (!state || Date.now() - state.modifiedAt < ABANDONED_MS) continue
    yield { code: 'stray-temp-file', file, remedy: { kind: 'set-aside', identity: state.identity } }
  }
}

/** A stray that has a session to belong to, or is no log, is only a finding. */
const isShown = ({ flaw, head }: Copy, index: number): boolean =>
  !flaw || flaw === 'misplaced' || (index === 0 && head.version !== undefined)

export async function surveyRoot(root: string, home: string | undefined, memory: Memory): Promise<Survey> {
  const walk = new Walk().root(root)
  const compressed = isCompressed(root, home, walk)
  const groups = await copiesById(root, walk, compressed, memory)
  const registry = new Registry(home)
  const projects = new Projects(groups.flat(), registry.folders.keys())
  const around = home === undefined ? undefined : new HomeFaults(home, registry, memory)
  const sqlite = join(root, SQLITE_FOLDER)
  const markers = new Set(entriesOf(sqlite).map(({ name }) => name))
  const takenOver = new Set<string>()
  const faults = [...strayFaults(walk)]
  if (markers.size > 0) faults.push({ code: 'sqlite-store', file: sqlite })

  for (const group of groups) {
    const [keeper] = group
    if (!keeper) continue
    const { id, path, head } = keeper
    if (markers.size > 0 && markers.has(`${hash('sha256', id)}.json`)) takenOver.add(id)
    const leftAlone = takenOver.has(id) || group.some(({ version }) => version > CURRENT_VERSION)
    const found = await faultsOfGroup(group, { root, compressed, projects, memory })
    faults.push(...found.map((fault) => (leftAlone ? { ...fault, remedy: undefined } : fault)))
    if (head.status === 'listed' && head.cwd === undefined && head.origin === undefined && !keeper.flaw) {
      faults.push({ code: 'session-without-project', file: path, sessions: [path] })
    }
    if (!leftAlone) await around?.check(keeper)
  }
  return {
    compressed,
    copies: groups.flatMap((group) => group.filter(isShown)),
    faults: [...withLinkRemedies(faults, root, groups.flat(), compressed), ...(around?.faults ?? [])],
    projects,
    takenOver,
    watermarks: around?.watermarks ?? new Map<string, number>(),
    unreadable: walk.unreadable,
  }
}
