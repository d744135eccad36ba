import type { DiffLine } from '#shared/views.ts'

const CONTEXT = 2
/** Folding fewer lines than this saves nothing. */
const SHORTEST_FOLD = 3
/** Of a row that is wholly added or removed, the start is enough at first. */
const LONGEST_OPEN_RUN = 8

export interface LineGroup {
  folded: boolean
  lines: DiffLine[]
}

/** Splits a row's lines into those to show and those to fold away. */
export function foldLines(lines: DiffLine[]): LineGroup[] {
  const oneSided = lines.every(({ before }) => !before) || lines.every(({ after }) => !after)
  const hides = (at: number): boolean =>
    oneSided
      ? at >= LONGEST_OPEN_RUN
      : lines.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).every(({ same }) => same)
  const groups: LineGroup[] = []
  for (const [at, line] of lines.entries()) {
    const folded = hides(at)
    if (groups.at(-1)?.folded !== folded) groups.push({ folded, lines: [] })
    groups.at(-1)!.lines.push(line)
  }
  return groups.map((group) => ({ ...group, folded: group.folded && group.lines.length >= SHORTEST_FOLD }))
}
