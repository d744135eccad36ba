import type { Failure } from '../failures/index.ts'
import { desktopRoutes, type DesktopEvents } from './desktop.ts'
import { healthRoutes, type HealthEvents } from './health.ts'
import type { InputOf, OutputOf } from './route.ts'
import { sessionRoutes, type SessionEvents } from './sessions.ts'
import { desktopToolRoutes, toolRoutes } from './tools.ts'
import { viewRoutes } from './views.ts'

export const workbenchRoutes = { ...sessionRoutes, ...viewRoutes, ...healthRoutes, ...toolRoutes }
export const routes = { ...workbenchRoutes, ...desktopRoutes, ...desktopToolRoutes }

export type Routes = typeof routes
export type RouteName = keyof Routes
export type WorkbenchEvents = SessionEvents & HealthEvents
export type Events = WorkbenchEvents & DesktopEvents

/** Errors lose their members in IPC, so a failure travels as data. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; failure: Failure }

/** A set of one. Electron's bridge copies a plain object member by member, but a set in one go. */
export type Parcel<Content> = Set<Content>

/** `window.workbench`. */
export interface Bridge {
  invoke<Name extends RouteName>(
    name: Name,
    input: InputOf<Routes[Name]>,
  ): Promise<Parcel<Reply<OutputOf<Routes[Name]>>>>
  /** Returns the function that unsubscribes. */
  on<Name extends keyof Events>(name: Name, listener: (parcel: Parcel<Events[Name]>) => void): () => void
  pathOf(file: File): string
}
