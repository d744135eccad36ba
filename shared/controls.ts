/** Control characters, line separators and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** One line of untrusted text that cannot move the cursor, recolour or reorder a terminal. */
export const safeLine = (text: string): string => text.replace(UNSAFE, escaped)

/** The same for text whose line breaks and tabs are to stay. */
export const safeText = (text: string): string => text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, safeLine)

/** JSON leaves DEL, C1 controls and direction marks as they are; escaping them does not change its value. */
export const safeJson = (value: unknown): string => safeLine(JSON.stringify(value))
