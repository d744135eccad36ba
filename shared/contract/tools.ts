import { z } from 'zod'
import { EXPORT_FORMATS, type SavedExport } from '../exports.ts'
import { LANGUAGES } from '../language.ts'
import type { Names, RepackReport, SavedLog, Weight } from '../tools.ts'
import { nothing, returns, text } from './route.ts'

const session = z.object({ path: text })
const exportRequest = session.extend({ language: z.enum(LANGUAGES) })

export const exportRoutes = {
  /** Findings and structure as Markdown, with no conversation text. */
  bugReport: returns<string>()(exportRequest),
}

/** What the user needs to choose a transform. They only read. */
export const transformRoutes = {
  weigh: returns<Weight>()(session),
  names: returns<Names>()(session),
  /** `file` is the edited JSONL, and `path` its original. */
  checkRepack: returns<RepackReport>()(z.object({ file: text, path: text.optional() })),
}

export const toolRoutes = { ...exportRoutes, ...transformRoutes }

/** Tool calls that need a dialog or the app's own paths. Those that save ask where, and answer null when cancelled. */
export const desktopToolRoutes = {
  saveExport: returns<SavedExport | null>()(
    exportRequest.extend({ format: z.enum(EXPORT_FORMATS), redact: z.boolean() }),
  ),
  saveRepacked: returns<SavedLog | null>()(session.extend({ file: text })),
  /** The YAML that mounts the agent tools in DSH. */
  mcpConfig: returns<string>()(nothing),
}
