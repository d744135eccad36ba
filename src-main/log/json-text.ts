import type { Json } from '#shared/json.ts'
import { enforceLimit, MAX_NESTING } from './limits.ts'

const QUOTE = 0x22
const BACKSLASH = 0x5c
/** With this bit set, `[` and `]` read as `{` and `}`. */
const BRACE_BIT = 0x20
const OPEN = 0x7b
const CLOSE = 0x7d

/** Where the object or array that opens at `start` closes, going by brackets alone; undefined if it never does. */
export function endOfContainer(text: string, start: number): number | undefined {
  let depth = 0
  let containers = 0
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++
    } else if ((code | BRACE_BIT) === OPEN) {
      enforceLimit('nesting', ++depth)
      enforceLimit('objects-in-a-row', ++containers)
    } else if ((code | BRACE_BIT) === CLOSE && --depth === 0) {
      return at + 1
    }
  }
  return undefined
}

/** Far cheaper than measuring the depth, and true for almost no real row. */
function hasManyBrackets(text: string): boolean {
  let count = 0
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++count > MAX_NESTING) return true
    }
  }
  return false
}

/** Undefined when the line is not JSON. Throws only past a limit. */
export function parseLine(text: string): Json | undefined {
  if (text.length > 2 * MAX_NESTING && hasManyBrackets(text)) endOfContainer(text, 0)
  try {
    return JSON.parse(text) as Json
  } catch {
    return undefined
  }
}
