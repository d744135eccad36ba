import type { Handlers } from '#shared/contract/route.ts'
import type { transformRoutes } from '#shared/contract/tools.ts'
import type { SavedLog } from '#shared/tools.ts'
import type { ServiceHost } from '../service/host.ts'
import type { RepackJob } from './repack/check.ts'

interface RepackRequest {
  file: string
  path?: string
}

const jobOf = (host: ServiceHost, { file, path }: RepackRequest): RepackJob => ({
  file,
  original: path === undefined ? undefined : host.session(path),
})

export const createTransformService = (host: ServiceHost): Handlers<typeof transformRoutes> => ({
  weigh: async ({ path }) => host.run('weigh', host.session(path)),
  names: async ({ path }) => host.run('names', host.session(path)),
  checkRepack: async (request) => host.run('checkRepack', jobOf(host, request)),
})

export const saveRepacked = (host: ServiceHost, request: RepackRequest, out: string): Promise<SavedLog> =>
  host.run('saveRepacked', { ...jobOf(host, request), out, root: host.location()?.root })
