/** The start of a text, with no half of a surrogate pair left at the cut. */
export const clip = (text: string, length: number): string => text.slice(0, length).toWellFormed()

/** Cuts between characters, never inside a surrogate pair. */
export function sliceText(text: string, start: number, end: number): string {
  const between = (at: number): number => (at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at)
  return text.slice(between(start), between(end))
}

const SIZE_UNITS = ['B', 'KB', 'MB', 'GB']

export function inSizeUnit(bytes: number): [amount: number, unit: string] {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), SIZE_UNITS.length - 1)
  return [bytes / 1024 ** power, SIZE_UNITS[power]!]
}
