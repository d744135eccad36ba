import type { Handlers } from '#shared/contract/route.ts'
import type { desktopToolRoutes } from '#shared/contract/tools.ts'
import type { SavedExport } from '#shared/exports.ts'
import { saveExport } from '../export/service.ts'
import type { Workbench } from '../workbench.ts'
import type { Dialogs } from './dialogs.ts'

export const toolHandlers = ({ host }: Workbench, dialogs: Dialogs): Handlers<typeof desktopToolRoutes> => ({
  async saveExport(request): Promise<SavedExport | null> {
    const { format, path } = request
    const name =
      format === 'report' ? 'dsh-session-report.md' : `${host.session(path).entry.id.replace(/[^\w-]/g, '-')}.${format}`
    const out = await dialogs.askWhereToSave(name)
    return out === null ? null : saveExport(host, { ...request, out })
  },
})
