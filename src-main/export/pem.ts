import type { Span } from './pattern.ts'

const MARK = /-{4,5} ?(BEGIN|END)[ +%][A-Z0-9 +%]{1,48}-{4,5}/g
/** Base 64, with the line breaks and line numbers that tools put around it. */
const BODY = /[\w+/=%\s\\:|>→-]/
const BODY_LINE = /(?<!\\)[A-Za-z0-9+/=]{32,4096}/g
/** Longer than any private key. */
const REACH = 8192

/** Quotes in source code, or a header field, can come between the lines of a block. */
function* bodyLines(text: string, start: number, end: number): Generator<Span> {
  for (const { index, 0: line } of text.slice(start, end).matchAll(BODY_LINE))
    yield [start + index, start + index + line.length]
}

/** Output is often cut, so a block may lack its first or its last line. */
export function* pemBlocks(text: string): Generator<Span> {
  const marks = [...text.matchAll(MARK)]
  let floor = 0
  for (const [at, mark] of marks.entries()) {
    const next = marks[at + 1]
    let start = mark.index
    let end = start + mark[0].length
    if (start < floor) continue
    if (mark[1] === 'END') {
      while (start > floor && BODY.test(text.charAt(start - 1))) start--
      yield* bodyLines(text, Math.max(floor, start - REACH), start)
    } else if (next?.[1] === 'END') {
      end = next.index + next[0].length
    } else {
      const ceiling = next?.index ?? text.length
      while (end < ceiling && BODY.test(text.charAt(end))) end++
      while (text.charAt(end - 1) === '\\') end--
      yield* bodyLines(text, end, Math.min(ceiling, end + REACH))
    }
    floor = end
    yield [start, end]
  }
}
