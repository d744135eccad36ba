import { z } from 'zod'
import { TRANSCRIPT_SCOPES } from '../transcript.ts'
import type {
  BytePage,
  DamageMap,
  DiffPage,
  FrameSummary,
  Overview,
  Page,
  RowSummary,
  Spot,
  TranscriptEntry,
  TreePage,
} from '../views.ts'
import { count, planOptions, returns, text } from './route.ts'

const target = z.object({ path: text, after: planOptions.optional() })
const page = target.extend({ from: count, count: count.max(500) })
const row = z.int().min(-1)
const filter = z.object({
  types: z.array(z.string()).optional(),
  text: z.string().optional(),
  messages: z.boolean().optional(),
})
const space = z.enum(['raw', 'decoded'])
const scope = z.enum(TRANSCRIPT_SCOPES)
const spotQuery = z.object({
  row: row.optional(),
  origin: row.optional(),
  path: z
    .array(z.union([z.string(), z.number()]))
    .readonly()
    .optional(),
  seq: z.number().optional(),
  frame: z.int().optional(),
  bytes: z.tuple([count, count]).optional(),
  byte: z.object({ space, offset: count }).optional(),
  position: z.number().optional(),
  storedByte: count.optional(),
  matching: text.optional(),
  past: row.optional(),
})

/** Every answer is bounded, whatever the size of the log. */
export const viewRoutes = {
  /** Indexes the log, again if it has changed. The other calls keep to that reading while the log only grows. */
  viewOpen: returns<Overview>()(target),
  viewFrames: returns<Page<FrameSummary>>()(page),
  /** Without a filter the header line comes first. */
  viewRows: returns<Page<RowSummary>>()(page.extend({ filter })),
  viewRow: returns<RowSummary>()(target.extend({ row })),
  /** Null for what the target does not hold. */
  viewSpots: returns<(Spot | null)[]>()(target.extend({ queries: z.array(spotQuery), filter })),
  viewMap: returns<DamageMap>()(target.extend({ start: z.number(), end: z.number(), slices: count.min(1).max(8192) })),
  /** `reveal` and `toggled` are decoded offsets: of a value to open the way to, and of those opened or closed by hand. */
  viewTree: returns<TreePage>()(page.extend({ row, reveal: count.optional(), toggled: z.array(count) })),
  viewBytes: returns<BytePage>()(target.extend({ space, from: count, count: count.max(65_536) })),
  viewTranscript: returns<Page<TranscriptEntry>>()(page.extend({ scope })),
  /** The position of the entry that stands for a row. */
  viewEntryAt: returns<number>()(target.extend({ scope, row })),
  /** One piece of a long text of an entry. */
  viewText: returns<string>()(target.extend({ id: count, block: count, piece: count })),
  viewDiff: returns<DiffPage>()(page.extend({ after: planOptions, findingId: text.optional() })),
  /** Opens up an unchanged run. */
  viewPairs: returns<[RowSummary, RowSummary][]>()(page.extend({ after: planOptions, afterFrom: count })),
}
