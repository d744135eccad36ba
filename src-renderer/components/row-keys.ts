/** The row that a key leads to from row `from`, or undefined for a key that does not move. `page` is in rows. */
export function rowAfterKey(event: KeyboardEvent, from: number, count: number, page: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count }[event.key]
  if (step === undefined || count === 0) return undefined
  event.preventDefault()
  return Math.max(Math.min(from + step, count - 1), 0)
}
