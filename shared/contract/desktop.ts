import { z } from 'zod'
import { LANGUAGES } from '../language.ts'
import { nothing, returns, text } from './route.ts'

export const settingsSchema = z.object({
  language: z.enum(['system', ...LANGUAGES]),
  theme: z.enum(['system', 'light', 'dark']),
  recentPaths: z.array(text),
  /** Pane sizes in percent, by splitter name. */
  panes: z.record(text, z.array(z.number())),
  /** An installed DSH that the user picked; null takes the newest one found. */
  refereePath: text.nullable(),
  useReferee: z.boolean(),
})
export type Settings = z.infer<typeof settingsSchema>

export interface Startup {
  settings: Settings
  systemLocale: string
  platform: string
  version: string
  /** A path from the command line or dropped on the icon. */
  openPath?: string
}

/** Dialogs answer null when cancelled. The window never names a file to write: main asks the user. */
export const desktopRoutes = {
  startup: returns<Startup>()(nothing),
  saveSettings: returns<Settings>()(settingsSchema.partial()),
  pickPath: returns<string | null>()(z.object({ kind: z.enum(['folder', 'file', 'project', 'edited']) })),
  pickReferee: returns<Settings>()(nothing),
  reveal: returns<void>()(z.object({ path: text })),
  copyText: returns<void>()(z.object({ text: z.string() })),
  saveQuarantine: returns<string | null>()(z.object({ receiptId: text })),
  showHealthCard: returns<void>()(z.object({ visible: z.boolean() })),
  /** From the health card: brings up the main window on that session's evidence. */
  showEvidence: returns<void>()(z.object({ path: text })),
}

export type MenuCommand = 'sessions' | 'backups' | 'settings' | 'demo' | 'find' | 'rescan' | 'repair' | 'back'

export interface DesktopEvents {
  openPath: { path: string }
  menu: MenuCommand
  settings: Settings
  evidence: { path: string }
}
