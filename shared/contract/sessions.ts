import { z } from 'zod'
import type { Failure } from '../failures/index.ts'
import type { Finding } from '../findings.ts'
import { RISKS } from '../findings.ts'
import { LANGUAGES } from '../language.ts'
import type { BatchResult, Preview, Progress, Receipt, UndoOutcome } from '../plans.ts'
import type { DshHome, DshInstall, Location, Session, SessionEntry } from '../sessions.ts'
import { nothing, planOptions, returns, text } from './route.ts'

export interface Listing {
  location: Location
  entries: SessionEntry[]
  storeFindings: Finding[]
  /** Trouble that did not stop the listing: unfinished earlier work, or a chosen DSH that cannot be asked. */
  warnings: Failure[]
}

/** A `path` must be a session of the open location, or its root for the faults of the store. */
export const sessionRoutes = {
  findHomes: returns<DshHome[]>()(nothing),
  findInstalls: returns<DshInstall[]>()(nothing),
  /** Lists at once; verdicts follow as `diagnosed` events, and changes on disk as `listed` and `diagnosed`. */
  open: returns<Listing>()(z.object({ path: text })),
  /** Writes the demo store into the app's data folder if it is not there, and opens it. */
  openDemo: returns<Listing>()(z.object({ language: z.enum(LANGUAGES) }).optional()),
  /** The built-in verdict. When a DSH is installed, its own follows as a `diagnosed` event. */
  diagnose: returns<Session>()(z.object({ path: text })),
  preview: returns<Preview>()(z.object({ path: text, options: planOptions })),
  /** Applies exactly the plan that was shown. */
  apply: returns<BatchResult>()(z.object({ planId: text, maxRisk: z.enum(RISKS) })),
  /** Default plans, children before parents; one that needs more than `maxRisk` is skipped. */
  applyAll: returns<BatchResult>()(z.object({ paths: z.array(text), maxRisk: z.enum(RISKS) })),
  cancel: returns<void>()(nothing),
  /** Newest first. */
  receipts: returns<Receipt[]>()(nothing),
  undo: returns<UndoOutcome[]>()(z.object({ receiptIds: z.array(text), force: z.boolean() })),
  deleteBackups: returns<void>()(z.object({ receiptIds: z.array(text) })),
}

export interface SessionEvents {
  listed: Listing
  diagnosed: Session[]
  progress: Progress
}
