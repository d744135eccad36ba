import { INVENTED, type Row } from '../../log/log.ts'
import { displacedIn } from '../../rules/sequence/displaced.ts'
import type { Print } from './original.ts'

/** How a row of the edited file stands to the original. */
export interface Match {
  origin: number
  edit?: Row['edit']
  /** Its line is the original's, byte for byte. */
  identical: boolean
}

/** Pairs each edited row with at most one original row, by the closest likeness that is left. */
export function matchRows(original: Print[], edited: Print[]): Match[] {
  const origins = edited.map(() => INVENTED)
  const free = new Set(original.keys())
  for (const likeness of ['bytes', 'content', 'slot'] as const) {
    const candidates = Map.groupBy([...free].reverse(), (origin) => original[origin]![likeness])
    for (const [at, print] of edited.entries()) {
      if (origins[at] === INVENTED) free.delete((origins[at] = candidates.get(print[likeness])?.pop() ?? INVENTED))
    }
  }
  const moved = displacedIn(origins.filter((origin) => origin !== INVENTED))
  return origins.map((origin, at): Match => {
    const [before, after] = [original[origin], edited[at]!]
    if (!before) return { origin, edit: 'inserted', identical: false }
    const edit = moved.has(origin) ? 'moved' : before.content === after.content ? undefined : 'changed'
    return { origin, edit, identical: before.bytes === after.bytes }
  })
}
