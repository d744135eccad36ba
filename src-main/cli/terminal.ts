import { styleText } from 'node:util'
import { safeLine } from '#shared/controls.ts'

type Style = Parameters<typeof styleText>[0]

/** Text is styled as data and painted after it has been made safe. */
export type Span = string | { text: string; style: Style }
export type Line = Span | Span[]

export const styled = (style: Style, text: string): Span => ({ text, style })

export const paint = (line: Line): string =>
  [line]
    .flat()
    .map((span) => (typeof span === 'string' ? safeLine(span) : styleText(span.style, safeLine(span.text))))
    .join('')

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u3000-\u303f\uff01-\uff60]/gu

const columnsOf = (span: Span): number => {
  const text = safeLine(typeof span === 'string' ? span : span.text)
  return text.length + (text.match(WIDE)?.length ?? 0)
}

/** Aligns every column but the last. */
export function table(rows: Span[][]): Line[] {
  const widths: number[] = []
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, columnsOf(cell))))
  return rows.map((row) =>
    row.flatMap((cell, at) => (at === row.length - 1 ? [cell] : [cell, ' '.repeat(widths[at]! - columnsOf(cell) + 2)])),
  )
}

export const indent = (lines: Line[]): Line[] => lines.map((line) => ['  ', ...[line].flat()])
