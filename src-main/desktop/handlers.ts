import { clipboard, shell } from 'electron'
import { access } from 'node:fs/promises'
import type { desktopRoutes, Settings } from '#shared/contract/desktop.ts'
import type { Handlers } from '#shared/contract/route.ts'
import type { Listing } from '#shared/contract/sessions.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Workbench } from '../workbench.ts'
import type { Dialogs } from './dialogs.ts'
import type { Windows } from './windows.ts'

const RECENT_PATHS_KEPT = 10

interface Desktop {
  workbench: Workbench
  windows: Windows
  dialogs: Dialogs
  settings: () => Settings
  changeSettings: (changes: Partial<Settings>) => Settings
}

type DesktopHandlers = Omit<Handlers<typeof desktopRoutes>, 'startup'> & Pick<Workbench, 'open'>

export const desktopHandlers = ({
  workbench,
  windows,
  dialogs,
  settings,
  changeSettings,
}: Desktop): DesktopHandlers => ({
  async open(input): Promise<Listing> {
    const listing = await workbench.open(input)
    const { path, demo } = listing.location
    const others = settings().recentPaths.filter((recent) => recent !== path)
    if (!demo) changeSettings({ recentPaths: [path, ...others].slice(0, RECENT_PATHS_KEPT) })
    return listing
  },

  async saveSettings(changes): Promise<Settings> {
    // The referee's code is run, so the page may only choose among installs that main found. Others take the dialog.
    const { refereePath } = changes
    if (refereePath && !(await workbench.findInstalls()).some(({ path }) => path === refereePath)) {
      throw new WorkbenchError('bad-request', { cause: refereePath })
    }
    return changeSettings(changes)
  },

  pickPath: ({ kind }) => dialogs.pick(kind),

  async pickReferee(): Promise<Settings> {
    const refereePath = await dialogs.pick('referee')
    if (!refereePath) return settings()
    const { installAt } = await import('../referee/installs.ts')
    if (!(await installAt({ kind: 'chosen', path: refereePath })))
      throw new WorkbenchError('not-an-install', { path: refereePath })
    return changeSettings({ refereePath, useReferee: true })
  },

  async reveal({ path }): Promise<void> {
    await access(path).catch(() => {
      throw new WorkbenchError('nothing-to-reveal', { path })
    })
    shell.showItemInFolder(path)
  },

  copyText: ({ text }) => Promise.resolve(clipboard.writeText(text)),

  async saveQuarantine({ receiptId }): Promise<string | null> {
    const path = await dialogs.askWhereToSave(`set-aside-${receiptId.replace(/[^\w-]/g, '-')}.jsonl`)
    if (path) await workbench.exportQuarantine({ receiptId, out: path, redact: true })
    return path
  },

  showHealthCard({ visible }): Promise<void> {
    windows.showCard(visible)
    return Promise.resolve()
  },

  showEvidence(evidence): Promise<void> {
    windows.tellMain('evidence', evidence)
    return Promise.resolve()
  },
})
