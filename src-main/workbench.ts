import type { workbenchRoutes } from '#shared/contract/index.ts'
import type { Handlers } from '#shared/contract/route.ts'
import { createExportService } from './export/service.ts'
import { createHealthService } from './health/service.ts'
import type { Referee } from './referee/protocol.ts'
import type { Emit } from './service/host.ts'
import { createSessionService, type SessionService } from './service/sessions.ts'
import { dataFolder as defaultDataFolder } from './store/data-folder.ts'
import { createTransformService } from './transform/service.ts'
import { createViewService } from './view/service.ts'
import { runInline } from './worker/inline.ts'
import { Pool } from './worker/pool.ts'
import type { Tasks } from './worker/tasks.ts'

/** False for the built-in checks alone. Without a path, the newest install that is found. */
export type RefereeChoice = false | { path?: string }

export interface WorkbenchOptions {
  dataFolder?: string
  referee?: RefereeChoice
  /** The caller has no window to keep responsive, so listing may run on its thread and save starting a worker. */
  blocking?: boolean
  /** One that is already starting. It is closed with the workbench. */
  pool?: Pool<Tasks>
  emit: Emit
}

export type Workbench = SessionService &
  Handlers<typeof workbenchRoutes> & {
    referee: () => Promise<Referee | undefined>
    setReferee: (choice: RefereeChoice) => void
  }

/** The one API behind the window, the command and the agent tools. Nothing starts until it is called. */
export function createWorkbench(options: WorkbenchOptions): Workbench {
  const { dataFolder = defaultDataFolder(), pool = new Pool<Tasks>('pool'), emit } = options
  const runLight = options.blocking ? runInline : pool.run
  let choice = options.referee ?? {}
  let chosen: Promise<Referee | undefined> | undefined

  const referee = (): Promise<Referee | undefined> =>
    choice ? (chosen ??= runLight('chooseReferee', { path: choice.path, dataFolder })) : Promise.resolve(undefined)

  const { run, size: lanes } = pool
  const sessions = createSessionService({ dataFolder, emit, run, runLight, lanes, referee })
  const view = createViewService(sessions.host)
  const health = createHealthService(sessions.host)
  const tools = createExportService(sessions.host)

  return {
    ...view,
    ...health,
    ...tools,
    ...createTransformService(sessions.host),
    ...sessions,
    referee,
    setReferee(next): void {
      choice = next
      chosen = undefined
      void sessions.refresh()
    },
    async close(): Promise<void> {
      await Promise.all([sessions.close(), view.close(), health.close()])
      await pool.close()
    },
  }
}
