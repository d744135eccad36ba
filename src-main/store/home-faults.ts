import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { asObject, isCount } from '#shared/json.ts'
import type { Copy } from './copies.ts'
import type { StoreFault } from './faults.ts'
import { entriesOf, fileState, orNothing, readJson, type FileState } from './files.ts'
import { cacheFile, cacheFolder, legacyCacheFile, workspaceFile } from './layout.ts'
import type { Memory } from './memory.ts'
import { mendedRegistry, type Registry } from './registry.ts'

/** DSH loads every cache at start. Desktop builds set one aside from this size. */
const OVERSIZED_BYTES = 128 * 2 ** 20

interface CacheFacts {
  createdAt: unknown
  formatVersion: unknown
  blank: boolean
  lastSeq: number
}

function readCache(file: string): CacheFacts {
  const { identity, rows } = asObject(asObject(readJson(file)).record)
  const { createdAt, formatVersion = 0 } = asObject(identity)
  const seqs = Object.values(asObject(rows)).map((row) => asObject(row).seq)
  const blank = asObject(asObject(asObject(rows).sessionListMetadata).val).blank === true
  return { createdAt, formatVersion, blank, lastSeq: seqs.filter(isCount).reduce((a, b) => Math.max(a, b), -1) }
}

async function hasTurn(path: string): Promise<boolean> {
  const { openStored } = await import('../log/stored.ts')
  for await (const batch of (await openStored(path)).rows()) {
    if (batch.some(({ value }) => asObject(value).type === 'turn/start')) return true
  }
  return false
}

/** What the files around a root, in its DSH home, do to its sessions. */
export class HomeFaults {
  readonly faults: StoreFault[] = []
  /** Log path to the number of events that its cache has seen. */
  readonly watermarks = new Map<string, number>()
  private readonly home: string
  private readonly registry: Registry
  private readonly memory: Memory
  private readonly caches: Set<string>

  constructor(home: string, registry: Registry, memory: Memory) {
    this.home = home
    this.registry = registry
    this.memory = memory
    this.caches = new Set(entriesOf(cacheFolder(home)).map(({ name }) => name))
    this.checkRegistry()
    this.checkSize(legacyCacheFile(home))
  }

  async check(copy: Copy): Promise<void> {
    const { path, id, head } = copy
    const inRegistry = (code: StoreFault['code'], remedy?: StoreFault['remedy']): void => {
      const params = { id, cwd: head.cwd ?? '' }
      this.faults.push({ code, file: workspaceFile(this.home), sessions: [path], params, remedy })
    }
    if (this.registry.archived.has(id)) inRegistry('session-archived')
    for (const errand of head.status === 'listed' ? this.registry.placing({ ...head, id }) : []) {
      inRegistry('workspace-membership-lost', { kind: 'errand', errand })
    }
    const file = this.caches.has(`${id}.json`) && cacheFile(this.home, id)
    if (file) await this.checkCache(file, copy)
  }

  private checkRegistry(): void {
    const file = workspaceFile(this.home)
    const { value } = this.registry
    if (!existsSync(file) || (value !== undefined && isDeepStrictEqual(mendedRegistry(value), value))) return
    const dshSays = value === undefined ? 'malformed-medium' : undefined
    this.faults.push({ code: 'workspace-registry-invalid', file, dshSays, remedy: { kind: 'registry' } })
  }

  private badCache(file: string, cause: string, size: number, sessions?: string[]): void {
    const remedy = { kind: 'errand', errand: { kind: 'cache', file } } as const
    this.faults.push({
      code: 'projection-cache-bad',
      cause,
      file,
      sessions,
      params: { kilobytes: Math.ceil(size / 1024) },
      remedy,
    })
  }

  /** Gives the state of a cache that is small enough to read. */
  private checkSize(file: string, sessions?: string[]): FileState | undefined {
    const state = orNothing(() => fileState(file))
    if (!state || state.size <= OVERSIZED_BYTES) return state
    this.badCache(file, 'oversized', state.size, sessions)
    return undefined
  }

  private async checkCache(file: string, { path, identity, head, version }: Copy): Promise<void> {
    const state = this.checkSize(file, [path])
    const cache = state && (await this.memory.recall(`cache ${file}`, state.identity, () => readCache(file)))
    if (!state || !cache || cache.createdAt !== head.createdAt) return
    // Migration renumbers, so a watermark says nothing of a log in another format.
    if (cache.formatVersion === version) this.watermarks.set(path, cache.lastSeq + 1)
    if (cache.blank && (await this.memory.recall(`turn ${path}`, identity, () => hasTurn(path)).catch(() => false))) {
      this.badCache(file, 'blank', state.size, [path])
    }
  }
}
