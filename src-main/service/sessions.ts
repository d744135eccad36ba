import type { Handlers } from '#shared/contract/route.ts'
import type { Listing, sessionRoutes } from '#shared/contract/sessions.ts'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import type { BatchResult, RepairOutcome } from '#shared/plans.ts'
import type { Location, Session } from '#shared/sessions.ts'
import type { QuarantineRequest } from '../export/quarantine.ts'
import type { VerifiedSession } from '../referee/opinion.ts'
import type { Context } from './context.ts'
import { Follower } from './follower.ts'
import { HeadStart } from './head-start.ts'
import type { ServiceHost } from './host.ts'
import { OpenLocation } from './open-location.ts'
import { Repairs, type ApplyRequest, type BatchRequest } from './repairs.ts'
import { Writes } from './writes.ts'

export interface SessionService extends Handlers<typeof sessionRoutes> {
  host: ServiceHost
  /** Opens a location like `open`, but neither diagnoses nor follows it. */
  list: (place: string | Location) => Promise<Listing>
  /** Begins to list what the window will open first, this path or else the likeliest home, while the window starts. */
  anticipate: (path: string | undefined) => Promise<void>
  /** The built-in verdicts, from the cache where it holds. */
  diagnoseAll: (paths: string[]) => Promise<Session[]>
  /** The same, each with the opinion of the installed DSH. */
  verify: (paths: string[]) => Promise<VerifiedSession[]>
  apply: (request: ApplyRequest) => Promise<BatchResult>
  applyAll: (request: BatchRequest) => Promise<BatchResult>
  previewAll: (request: BatchRequest) => Promise<RepairOutcome[]>
  exportQuarantine: (request: QuarantineRequest) => Promise<void>
  /** Lists the open location again. */
  refresh: () => Promise<void>
  close: () => Promise<void>
}

interface Opened {
  location: OpenLocation
  repairs: Repairs
  follower?: Follower
}

export function createSessionService(context: Context): SessionService {
  const { dataFolder, emit, run, runLight } = context
  const writes = new Writes()
  let opened: Opened | undefined
  let latest: Promise<OpenLocation> | undefined

  function current(): Opened {
    if (!opened) throw new WorkbenchError('nothing-open')
    return opened
  }

  const asFailures = (error: unknown): Failure[] => [toFailure(error)]
  /** Kept until a listing has reported it, since one that was only anticipated may never be shown. */
  let recovery: Promise<Failure[]> | undefined

  /** Work that a crash left half done, or that waited for DSH to stop, is settled before anything is listed. */
  async function warnings(): Promise<Failure[]> {
    const unfinished = await (recovery ??= runLight('recover', dataFolder).catch(asFailures))
    return [...unfinished, ...(await context.referee().then(() => [], asFailures))]
  }

  const homes = new HeadStart(() => runLight('findHomes', undefined))
  const listings = new HeadStart(async (place: string | Location) => {
    const location = new OpenLocation(context, place)
    location.warnings = await warnings()
    await location.refresh()
    return location
  })

  async function open(place: string | Location, follow: boolean): Promise<Listing> {
    const listed = (latest = listings.take(place))
    const location = await listed
    if (latest !== listed) throw new WorkbenchError('cancelled')
    recovery = undefined
    opened?.follower?.stop()
    const follower = follow ? new Follower(location, emit, () => writes.busy) : undefined
    opened = { location, follower, repairs: new Repairs(context, location) }
    return location.listing
  }

  async function diagnoseAll(paths: string[]): Promise<Session[]> {
    const { location } = current()
    return location.diagnose(paths.map((path) => location.stored(path)))
  }

  async function diagnose(path: string): Promise<Session> {
    const { location, follower } = current()
    const [session] = await location.diagnose([await location.current(path)])
    if (!session) throw new WorkbenchError('cancelled')
    const tell = ([verified]: VerifiedSession[]): void => {
      if (verified?.referee && location.find(path)?.entry.size === session.size) follower?.send(verified)
    }
    // A referee that cannot be asked is among the listing's warnings.
    if (follower) location.verify([session]).then(tell, () => undefined)
    return session
  }

  /** Finds out that the referee is unusable before the first session, not at each. */
  async function write(
    request: { strategy?: string },
    work: (signal: AbortSignal) => Promise<BatchResult>,
  ): Promise<BatchResult> {
    return writes.run(async (signal) => {
      const referee = await context.referee()
      if (request.strategy === 'successor' && !referee) throw new WorkbenchError('successor-needs-referee')
      return work(signal)
    })
  }

  const refresh = async (): Promise<void> => opened?.location.refresh().catch(() => undefined)

  return {
    host: {
      session: (path) => current().location.stored(path),
      sessions: () => opened?.location.listing.entries ?? [],
      location: () => opened?.location.survey.location,
      emit,
      run,
      dataFolder,
    },
    async anticipate(path): Promise<void> {
      const place = path ?? (await homes.begin(undefined))?.[0]?.path
      if (place && !latest) await listings.begin(place)
    },
    findHomes: () => homes.take(undefined),
    findInstalls: async () =>
      (await runLight('findReferees', dataFolder)).map(({ path, kind, version }) => ({ path, kind, version })),
    list: (place) => open(place, false),
    open: ({ path }) => open(path, true),
    openDemo: async (input) => open(await run('writeDemo', { dataFolder, language: input?.language }), true),
    refresh,
    diagnose: ({ path }) => diagnose(path),
    diagnoseAll,
    verify: async (paths) => current().location.verify(await diagnoseAll(paths)),
    preview: async ({ path, options }) => current().repairs.preview(path, options),
    previewAll: async (request) => current().repairs.previewAll(request),
    apply: async (request): Promise<BatchResult> => {
      const { repairs } = current()
      return write(request, (signal) => repairs.apply(request, signal))
    },
    applyAll: async (request): Promise<BatchResult> => {
      const { repairs } = current()
      return write(request, (signal) => repairs.applyAll(request, signal))
    },
    cancel: () => writes.cancel(),
    receipts: () => runLight('receipts', dataFolder),
    undo: (input) => writes.run(() => run('undo', { ...input, dataFolder }).finally(refresh)),
    deleteBackups: (input) => writes.run(() => run('deleteBackups', { ...input, dataFolder })),
    exportQuarantine: (request) => run('exportQuarantine', { ...request, dataFolder }),
    async close(): Promise<void> {
      latest = undefined
      opened?.follower?.stop()
      await writes.cancel()
    },
  }
}
