import type { Translated } from '../language.ts'

/** Plain words for a worried non-programmer. Only `detail` has `{slots}`, so the rest also reads well in the manual. */
export interface FindingText {
  title: string
  /** What happened, and what the user sees in DSH. */
  what: string
  /** What the repair does or, where there is none, what to do next. */
  repair: string
  /** One line on this occurrence, shown when the finding fills every slot. */
  detail?: string
  /** A label for each choice the finding can offer. */
  choices?: Record<string, string>
}

export interface CatalogueEntry extends Translated<FindingText> {
  /** An error changes the verdict; advice never does, and its repair runs only on request. */
  severity: 'error' | 'advice'
  /** Constant fragments of DSH's own messages, so that a pasted error finds this entry. */
  dshSays: string[]
}

export type CatalogueFamily = Record<string, CatalogueEntry>
