// Every pattern either has a bounded length or cannot fail after a long run, so that matching takes linear time.
// The text may be JSON inside JSON, so a quote or slash can come with any number of backslashes.

/** A stretch of text; the end is exclusive. */
export type Span = [start: number, end: number]

export const SLASH = String.raw`(?:\\{0,7}/|%2F)`

const AFTER_ESCAPE = String.raw`(?<=\\[nrt]|%[0-9A-F]{2}|\\u[0-9a-f]{4}|\[[\d;]{1,12}m)`

/** What may come before a word: none of `excluded`, unless that ends an escape such as `\n`, `%20` or a colour code. */
export const wordStart = (excluded: string): string => `(?:(?<![${excluded}])|${AFTER_ESCAPE})`

const OPEN_COUNT = /(\[[^[\]]+\]|\\w)\{(\d+),\}/g

/**
 * A pattern marks what is secret with the group `secret`, or `bare` for a value without quotes.
 * V8 uses stack for each repetition of `x{n,}`, and overflows on a long run. It uses none for `x{n}x*`.
 */
export const pattern = (source: string, flags = ''): RegExp =>
  new RegExp(source.replace(OPEN_COUNT, '$1{$2}$1*'), `dg${flags}`)

const CLOSERS = ',;)]}'

export function* matched(text: string, expressions: RegExp[]): Generator<Span> {
  for (const expression of expressions) {
    // `matchAll` would copy the expression for every string of a log.
    expression.lastIndex = 0
    for (let match = expression.exec(text); match; match = expression.exec(text)) {
      const { secret, bare } = (match.indices?.groups ?? {}) as Record<string, Span | undefined>
      const span = (secret ?? bare)!
      while (bare && span[1] > span[0] && CLOSERS.includes(text.charAt(span[1] - 1))) span[1]--
      if (span[1] > span[0]) yield span
    }
  }
}
