import { INVENTED, type Row } from '../../log/log.ts'
import type { Print } from './original.ts'

/** How a row of the edited file stands to the original. */
export interface Match {
  origin: number
  edit?: Row['edit']
  /** Its line is the original's, byte for byte. */
  identical: boolean
}

/** The positions of a longest rising run among the origins; every other row has been moved. */
function inOrder(origins: number[]): Set<number> {
  const ends: number[] = []
  const previous = new Int32Array(origins.length)
  for (const [at, origin] of origins.entries()) {
    if (origin === INVENTED) continue
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (origins[ends[middle]!]! < origin) low = middle + 1
      else high = middle
    }
    previous[at] = ends[low - 1] ?? -1
    ends[low] = at
  }
  const run = new Set<number>()
  for (let at = ends.at(-1) ?? -1; at >= 0; at = previous[at]!) run.add(at)
  return run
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
  const stays = inOrder(origins)
  return origins.map((origin, at): Match => {
    const [before, after] = [original[origin], edited[at]!]
    if (!before) return { origin, edit: 'inserted', identical: false }
    const edit = !stays.has(at) ? 'moved' : before.content === after.content ? undefined : 'changed'
    return { origin, edit, identical: before.bytes === after.bytes }
  })
}
