import { randomUUID } from 'node:crypto'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Handlers, InputOf } from '#shared/contract/route.ts'
import type { viewRoutes } from '#shared/contract/views.ts'
import type { ViewTarget } from '#shared/views.ts'
import type { ServiceHost } from '../service/host.ts'
import { WorkerClient } from '../worker/client.ts'
import type { OutputOfMethod } from '../worker/protocol.ts'
import type { Viewer } from './viewer.ts'

export type ViewService = Handlers<typeof viewRoutes> & { close(): Promise<void> }

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 })

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Scratch files hold conversation, so those that a crash left behind go too. Each folder's name starts with its pid. */
async function sweep(parent: string): Promise<void> {
  for (const name of await readdir(parent)) if (!isRunning(Number.parseInt(name))) await remove(join(parent, name))
}

/** Serves the diff, the timeline and the transcript from one worker, which is replaced when another log is opened. */
export function createViewService(host: Pick<ServiceHost, 'session' | 'dataFolder'>): ViewService {
  const worker = new WorkerClient<Viewer>('view')
  const parent = join(host.dataFolder, 'scratch')
  let open: { path: string; scratchFolder: string } | undefined
  let tidying: Promise<unknown> = Promise.resolve()

  /** Ending the worker stops its work on the old log and frees its memory at once. */
  function leave(): void {
    const left = open?.scratchFolder
    open = undefined
    const tidy = worker.close().then(() => (left ? remove(left) : undefined))
    tidying = Promise.allSettled([tidying, tidy])
  }

  const forward =
    <Name extends keyof Viewer>(name: Name) =>
    async (input: InputOf<(typeof viewRoutes)[Name]> & ViewTarget): Promise<OutputOfMethod<Viewer[Name]>> => {
      const { path } = input
      const { surroundings } = host.session(path)
      if (open?.path !== path) {
        leave()
        tidying = Promise.allSettled([tidying, sweep(parent)])
        open = { path, scratchFolder: join(parent, `${process.pid}-${randomUUID()}`) }
      }
      return worker.call(name, { ...input, surroundings, scratchFolder: open.scratchFolder })
    }

  return {
    viewOpen: forward('viewOpen'),
    viewFrames: forward('viewFrames'),
    viewRows: forward('viewRows'),
    viewRow: forward('viewRow'),
    viewSpots: forward('viewSpots'),
    viewMap: forward('viewMap'),
    viewTree: forward('viewTree'),
    viewBytes: forward('viewBytes'),
    viewTranscript: forward('viewTranscript'),
    viewEntryAt: forward('viewEntryAt'),
    viewText: forward('viewText'),
    viewDiff: forward('viewDiff'),
    viewPairs: forward('viewPairs'),
    async close(): Promise<void> {
      leave()
      await tidying
    },
  }
}
