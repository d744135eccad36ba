import { z } from 'zod'
import { EXPORT_FORMATS, type SavedExport } from '../exports.ts'
import { LANGUAGES } from '../language.ts'
import { returns, text } from './route.ts'

const exportRequest = z.object({ path: text, language: z.enum(LANGUAGES) })

export const toolRoutes = {
  /** Findings and structure as Markdown, with no conversation text. */
  bugReport: returns<string>()(exportRequest),
}

/** Tool calls that need a dialog or the app's own paths. */
export const desktopToolRoutes = {
  /** Asks where to save; null when cancelled. */
  saveExport: returns<SavedExport | null>()(
    exportRequest.extend({ format: z.enum(EXPORT_FORMATS), redact: z.boolean() }),
  ),
}
