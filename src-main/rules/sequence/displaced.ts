/** The fewest entries to move so that the stored order becomes `order`: all outside a longest increasing run. */
export function displacedIn(order: number[]): Set<number> {
  const before = new Int32Array(order.length)
  /** For each length, the position that ends the best run of that length. */
  const ends: number[] = []
  order.forEach((entry, at) => {
    let low = entry > (order[ends.at(-1) ?? -1] ?? -1) ? ends.length : 0
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >>> 1
      if (order[ends[middle]!]! < entry) low = middle + 1
      else high = middle
    }
    before[at] = ends[low - 1] ?? -1
    ends[low] = at
  })

  const displaced = new Set<number>()
  for (let at = order.length - 1, stays = ends.at(-1); at >= 0; at--) {
    if (at === stays) stays = before[at]
    else displaced.add(order[at]!)
  }
  return displaced
}
