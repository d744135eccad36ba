import type { Handlers } from '#shared/contract/route.ts'
import type { toolRoutes } from '#shared/contract/tools.ts'
import type { SavedExport } from '#shared/exports.ts'
import type { ServiceHost } from '../service/host.ts'
import type { SaveJob } from './save.ts'

export const createExportService = (host: ServiceHost): Handlers<typeof toolRoutes> => ({
  bugReport: async (request) =>
    host.run('bugReport', { ...request, surroundings: host.session(request.path).surroundings }),
})

/** No route of the window leads here directly, since the window never names a file to write. */
export const saveExport = (host: ServiceHost, request: Omit<SaveJob, 'surroundings' | 'root'>): Promise<SavedExport> =>
  host.run('exportToFile', {
    ...request,
    surroundings: host.session(request.path).surroundings,
    root: host.location()?.root,
  })
