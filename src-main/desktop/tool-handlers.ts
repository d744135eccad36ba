import { join } from 'node:path'
import type { Handlers } from '#shared/contract/route.ts'
import type { desktopToolRoutes } from '#shared/contract/tools.ts'
import type { SavedExport } from '#shared/exports.ts'
import type { Location } from '#shared/sessions.ts'
import type { SavedLog } from '#shared/tools.ts'
import { saveExport } from '../export/service.ts'
import type { ServiceHost } from '../service/host.ts'
import { defaultRoot } from '../store/locate.ts'
import { saveRepacked } from '../transform/service.ts'
import type { Workbench } from '../workbench.ts'
import type { Dialogs } from './dialogs.ts'

const fileName = (host: ServiceHost, path: string, ending: string): string =>
  `${host.session(path).entry.id.replace(/[^\w-]/g, '-')}.${ending}`

/** The open store unless it is the demo, or else the usual one if there is one. */
function storeForAgents(open: Location | undefined): Location | undefined {
  try {
    return open?.root && !open.demo ? open : defaultRoot()
  } catch {
    return undefined
  }
}

export const toolHandlers = ({ host }: Workbench, dialogs: Dialogs): Handlers<typeof desktopToolRoutes> => ({
  async saveExport(request): Promise<SavedExport | null> {
    const { format, path } = request
    const name = format === 'report' ? 'dsh-session-report.md' : fileName(host, path, format)
    const out = await dialogs.askWhereToSave(name)
    return out === null ? null : saveExport(host, { ...request, out })
  },

  async saveRepacked(request): Promise<SavedLog | null> {
    const out = await dialogs.askWhereToSave(fileName(host, request.path, 'jsonl.zstd'))
    return out === null ? null : saveRepacked(host, request, out)
  },

  async mcpConfig(): Promise<string> {
    const { mcpConfig } = await import('../service/mcp-config.ts')
    return mcpConfig(join(import.meta.dirname, 'cli.js'), storeForAgents(host.location()))
  },
})
