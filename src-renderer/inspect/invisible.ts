/** Controls but tab and LF, format marks, odd spaces, lone surrogates, and what stands for invalid UTF-8. */
const INVISIBLE = /((?:(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\uFFFD]))/u

const NAMES = new Map([
  [0x00, 'NUL'],
  [0x0d, 'CR'],
  [0x1b, 'ESC'],
  [0xa0, 'NBSP'],
  [0x200b, 'ZWSP'],
  [0xfeff, 'BOM'],
])

export interface TextRun {
  text: string
  /** `text` is the name of a character that cannot be seen, with how often it repeats. */
  drawn: boolean
}

function nameOf(character: string): string {
  const code = character.codePointAt(0)!
  return NAMES.get(code) ?? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
}

/** Splits a text around the characters that would be invisible or would reorder their neighbours. */
export function revealInvisible(text: string): TextRun[] {
  const runs: TextRun[] = []
  const pieces = text.split(INVISIBLE)
  let repeats = 0
  for (const [at, piece] of pieces.entries()) {
    if (at % 2 === 0) {
      if (piece) runs.push({ text: piece, drawn: false })
    } else if (pieces[at + 1] === '' && pieces[at + 2] === piece) {
      repeats++
    } else {
      runs.push({ text: nameOf(piece) + (repeats ? ` ×${repeats + 1}` : ''), drawn: true })
      repeats = 0
    }
  }
  return runs
}
