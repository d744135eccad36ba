import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import type { Json } from '#shared/json.ts'
import type { PlanOptions, RepairOutcome, UndoOutcome } from '#shared/plans.ts'
import type { Location, Session } from '#shared/sessions.ts'
import { writeOldFile } from '../demo/write.ts'
import { diagnoseLog } from '../repair/plan.ts'
import { TestHome } from '../service/testing.ts'
import { cacheFolder, workspaceFile } from './layout.ts'
import { listStore, type StoreListing } from './listing.ts'
import { runningIn } from './processes.ts'
import type { RepairHooks } from './publish.ts'
import { receipts } from './receipts.ts'
import { repairSession, type RepairRequest } from './repair.ts'
import { withStoreFindings, type StoredSession } from './session.ts'
import { repairStore, type StoreRepairRequest } from './store-repair.ts'
import { undo } from './undo.ts'

const PATIENCE = { timeout: 60_000 }

/** An outcome in one word: its status, or the reason it has one. */
export const told = (outcome: RepairOutcome | UndoOutcome): string =>
  'reason' in outcome ? outcome.reason.code : outcome.status

/** For tests: a home, with the store's operations on it. */
export class TestStore extends TestHome {
  readonly location: Location = { kind: 'home', path: this.home, root: this.root, home: this.home, demo: false }
  private readonly request = { maxRisk: 'medium', batchId: 'batch', dataFolder: this.dataFolder } as const

  list(): Promise<StoreListing> {
    return listStore(this.location)
  }

  async stored(id: string): Promise<StoredSession> {
    const session = (await this.list()).sessions.find(({ entry }) => entry.id === id)
    if (!session) throw new Error(`${id} is not listed`)
    return session
  }

  async diagnose(): Promise<Session[]> {
    const diagnosed = (await this.list()).sessions.map(async (stored) =>
      withStoreFindings(stored, stored.failure ? undefined : await diagnoseLog(stored.entry.path, stored.surroundings)),
    )
    return Promise.all(diagnosed)
  }

  async codes(): Promise<string[]> {
    return (await this.list()).findings.map(({ code }) => code)
  }

  async repair(id: string, request: Partial<RepairRequest> = {}, hooks?: RepairHooks): Promise<RepairOutcome> {
    return repairSession(
      { ...this.request, options: {}, session: request.session ?? (await this.stored(id)), ...request },
      hooks,
    )
  }

  async repairStore(options: PlanOptions = {}, request: Partial<StoreRepairRequest> = {}): Promise<string[]> {
    return (await repairStore({ ...this.request, location: this.location, options, ...request })).map(told)
  }

  async undoAll(force = false): Promise<string[]> {
    const ids = receipts(this.dataFolder).flatMap(({ id, state }) => (state === 'applied' ? id : []))
    return (await undo(this.dataFolder, ids, force)).map(told)
  }

  put(path: string, content: Json): Promise<string> {
    return writeOldFile(path, Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)))
  }

  putCache(id: string, record: Json = {}): Promise<string> {
    return this.put(join(cacheFolder(this.home), `${id}.json`), { version: 7, record })
  }

  /** Each workspace's id is its path. */
  putRegistry(members: Record<string, string[]>, archivedSessionIds: string[] = []): Promise<string> {
    const workspaces = Object.entries(members).map(([path, sessionIds]): [string, Json] => [path, { path, sessionIds }])
    return this.put(workspaceFile(this.home), {
      global: { initialized: true, workspaceIds: Object.keys(members), archivedSessionIds },
      tables: { workspaces: Object.fromEntries(workspaces) },
    })
  }

  /** Starts a process that is installed and named as DSH is, and gives the function that stops it. */
  async startDsh(version: string): Promise<() => Promise<void>> {
    const install = join(this.scratch, 'node_modules', '@deepseek-ai', 'dsh')
    await this.put(join(install, 'package.json'), { version })
    const script = await this.put(join(install, 'lib', 'bin.js'), 'process.stdin.resume()')
    const child = spawn(process.execPath, [script, 'web'], { env: { DSH_HOME: this.home } })
    onTestFinished(() => void child.kill())
    await vi.waitFor(async () => expect(await runningIn(this.home)).toMatchObject([{ version }]), PATIENCE)
    return async () => {
      child.stdin.end()
      await once(child, 'exit')
      await vi.waitFor(async () => expect(await runningIn(this.home)).toEqual([]), PATIENCE)
    }
  }
}
