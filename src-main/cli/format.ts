import type { Language } from '#shared/language.ts'
import { inSizeUnit } from '#shared/text.ts'
import type { CommonOptions } from './cli.ts'

export function formatSize(bytes: number): string {
  const [amount, unit] = inSizeUnit(bytes)
  return `${Number(amount.toFixed(1))} ${unit}`
}

export const formatTime = (time: number, language: Language): string =>
  new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })

/** An id comes from a log, and must stay one inert word when the user pastes a suggested command into a shell. */
export function shellWord(word: string, platform = process.platform): string {
  if (/^[\p{L}\p{N}_./:=-]+$/u.test(word)) return word
  if (platform !== 'win32') return `'${word.replaceAll("'", "'\\''")}'`
  // Double quotes suit both cmd and PowerShell, but only PowerShell's single ones stop expansion.
  return /["$`%!\u201c-\u201e]/.test(word) ? `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'` : `"${word}"`
}

/** A command to paste, on the same store as this one. */
export function commandLine({ root, dshHome, referee }: CommonOptions, words: string[]): string {
  const store = root ? ['--root', root] : dshHome ? ['--dsh-home', dshHome] : []
  const judge = referee === false ? ['--no-referee'] : referee ? ['--referee', referee] : []
  return ['dsh-workbench', ...words, ...store, ...judge].map((word) => shellWord(word)).join(' ')
}
