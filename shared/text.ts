/** The start of a text, with no half of a surrogate pair left at the cut. */
export const clip = (text: string, length: number): string => text.slice(0, length).toWellFormed()

const SIZE_UNITS = ['B', 'KB', 'MB', 'GB']

export function inSizeUnit(bytes: number): [amount: number, unit: string] {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), SIZE_UNITS.length - 1)
  return [bytes / 1024 ** power, SIZE_UNITS[power]!]
}
