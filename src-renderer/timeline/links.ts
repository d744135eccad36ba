import type { RowSummary } from '#shared/views.ts'

/** A row's call or result, what replaces it, and what it replaces. Each name is a key of the timeline's texts. */
export function linksOf({ partner, shadowedBy, shadows, type }: RowSummary): { name: string; row: number }[] {
  const links = {
    [type === 'tool/call' ? 'toResult' : 'toCall']: partner,
    toReplacement: shadowedBy,
    toReplaced: shadows?.[0],
  }
  return Object.entries(links).flatMap(([name, row]) => (row === undefined ? [] : [{ name, row }]))
}

export const linkedRow = (summary: RowSummary | undefined): number | undefined => summary && linksOf(summary)[0]?.row
