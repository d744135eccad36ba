import type { JsonPath } from '#shared/json.ts'

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\,:{}[]')

/** Where a value lies in a line that is valid JSON. Parsing would lose that, and any repeated key. */
export interface Span {
  key?: string | number
  /** Where its key starts, if it has one. */
  from: number
  start: number
  end: number
}

const isSpace = (byte: number | undefined): boolean => byte !== undefined && byte <= 0x20
const opens = (byte: number | undefined): boolean => byte === OPEN_OBJECT || byte === OPEN_ARRAY
const closes = (byte: number | undefined): boolean => byte === CLOSE_OBJECT || byte === CLOSE_ARRAY

function skipFiller(line: Buffer, from: number): number {
  let at = from
  while (isSpace(line[at]) || line[at] === COMMA || line[at] === COLON) at++
  return at
}

function endOfString(line: Buffer, start: number): number {
  for (let at = line.indexOf(QUOTE!, start + 1); ; at = line.indexOf(QUOTE!, at + 1)) {
    let escapes = 0
    while (line[at - 1 - escapes] === BACKSLASH) escapes++
    if (escapes % 2 === 0) return at + 1
  }
}

function endOfValue(line: Buffer, start: number): number {
  if (line[start] === QUOTE) return endOfString(line, start)
  let at = start
  if (!opens(line[at])) {
    while (at < line.length && line[at] !== COMMA && !closes(line[at]) && !isSpace(line[at])) at++
    return at
  }
  let depth = 0
  do {
    depth += Number(opens(line[at])) - Number(closes(line[at]))
    at = line[at] === QUOTE ? endOfString(line, at) : at + 1
  } while (depth > 0)
  return at
}

export const rootSpan = (line: Buffer): Span => ({ from: 0, start: skipFiller(line, 0), end: line.length })

export function kindOfSpan(line: Buffer, { start }: Span): 'object' | 'array' | 'string' | 'scalar' {
  if (opens(line[start])) return line[start] === OPEN_OBJECT ? 'object' : 'array'
  return line[start] === QUOTE ? 'string' : 'scalar'
}

export function* membersOf(line: Buffer, parent: Span): Generator<Span> {
  if (!opens(line[parent.start])) return
  const keyed = line[parent.start] === OPEN_OBJECT
  for (let from = skipFiller(line, parent.start + 1), index = 0; !closes(line[from]); index++) {
    const keyEnd = keyed ? endOfString(line, from) : from
    const start = skipFiller(line, keyEnd)
    const end = endOfValue(line, start)
    yield { key: keyed ? (JSON.parse(line.toString('utf8', from, keyEnd)) as string) : index, from, start, end }
    from = skipFiller(line, end)
  }
}

function descend(line: Buffer, wanted: (member: Span, depth: number) => boolean): Span {
  for (let span = rootSpan(line), depth = 0; ; depth++) {
    const member = membersOf(line, span).find((each) => wanted(each, depth))
    if (!member) return span
    span = member
  }
}

/** The value at a path or, when that is missing, the nearest one around it. */
export const spanAtPath = (line: Buffer, path: JsonPath): Span => descend(line, ({ key }, depth) => key === path[depth])

export const spanAtOffset = (line: Buffer, offset: number): Span =>
  descend(line, ({ from, end }) => offset >= from && offset < end)
