import type { Handlers } from '#shared/contract/route.ts'
import type { exportRoutes } from '#shared/contract/tools.ts'
import type { SavedExport } from '#shared/exports.ts'
import type { ServiceHost } from '../service/host.ts'
import type { ReportJob } from './report.ts'
import type { SaveJob } from './save.ts'

type Setting = Pick<ReportJob, 'surroundings' | 'stored'>

/** What an export needs to know of a session's store. */
export function settingOf(host: ServiceHost, path: string): Setting {
  const stored = host.session(path)
  return { surroundings: stored.surroundings, stored }
}

export const createExportService = (host: ServiceHost): Handlers<typeof exportRoutes> => ({
  bugReport: async (request) => host.run('bugReport', { ...request, ...settingOf(host, request.path) }),
})

/** No route of the window leads here directly, since the window never names a file to write. */
export const saveExport = (host: ServiceHost, request: Omit<SaveJob, keyof Setting | 'root'>): Promise<SavedExport> =>
  host.run('exportToFile', { ...request, ...settingOf(host, request.path), root: host.location()?.root })
