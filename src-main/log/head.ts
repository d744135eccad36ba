import { isObject, type Json } from '#shared/json.ts'
import { endOfContainer, parseLine } from './json-text.ts'
import { MIB } from './limits.ts'
import { FRAME_STATES, isWhole, type Piece, type Stop } from './pieces.ts'

/** How a stored log begins. */
export interface Head {
  /** The first line that is not blank, unless that is an event or the file starts with lost bytes. */
  line: string | undefined
  /** `line` parsed. */
  value: Json | undefined
  /** The text before it: blank lines, a byte-order mark. */
  padding: string
  /** Where the rows start in the decoded text. */
  bodyStart: number
  /** Whether a LF ends the line. */
  terminated: boolean
  /** Whether the first frame decodes to exactly one line, whichever that is. True of a plain log. */
  aloneInFrame: boolean
  /** Set when DSH cannot read the first frame. */
  stop?: Stop
}

/** A header is a few hundred bytes. */
const LONGEST_HEADER = MIB

export const isEventLike = (value: Json | undefined): boolean =>
  isObject(value) && value.type !== 'session' && ('seq' in value || 'seq0' in value)

function locateLine(text: Buffer): Omit<Head, 'aloneInFrame' | 'stop'> {
  // Latin-1 keeps offsets in bytes.
  const bytes = text.toString('latin1')
  const start = /^(?:\xef\xbb\xbf)?[ \t\r\n]*/.exec(bytes)![0].length
  const lineFeed = bytes.indexOf('\n', start)
  const lineEnd = lineFeed < 0 ? bytes.length : lineFeed
  // A header that lost its LF has the first row glued to it.
  const closed = endOfContainer(bytes.slice(0, lineEnd), start)
  const end = closed !== undefined && bytes.startsWith('{"', closed) ? closed : lineEnd
  const line = text.toString('utf8', start, end)
  const value = parseLine(line)
  const padding = text.toString('utf8', 0, start)
  const terminated = end === lineFeed
  if (!line || isEventLike(value) || (!terminated && line.length >= LONGEST_HEADER / 4)) {
    return { line: undefined, value: undefined, padding, bodyStart: start, terminated }
  }
  return { line, value, padding, bodyStart: end + Number(terminated), terminated }
}

/** Reads no further than it must: as a rule, one frame. */
export async function readHead(pieces: AsyncIterable<Piece>, framed: boolean): Promise<Head> {
  let text = Buffer.alloc(0)
  let firstFrameBytes: number | undefined
  let stop: Stop | undefined
  let cut: number | undefined
  for await (const piece of pieces) {
    const { marks } = piece
    if (piece.stop?.at === 0) stop = piece.stop
    if (marks.length > 0) firstFrameBytes ??= text.length + marks[1]!
    for (let at = 0; at < marks.length; at += 3) {
      const end = text.length + marks[at + 1]!
      if (end > 0 && !isWhole(FRAME_STATES[marks[at + 2]!]!)) cut ??= end
    }
    text = Buffer.concat([text, piece.text])
    if (
      cut !== undefined ||
      text.length >= LONGEST_HEADER ||
      /[^\s\xef\xbb\xbf].*?\n/s.test(text.toString('latin1', 0, 4096))
    )
      break
  }
  const aloneInFrame = !framed || (text.length > 0 && text.indexOf(10) + 1 === firstFrameBytes)
  return { ...locateLine(text.subarray(0, Math.min(cut ?? Infinity, LONGEST_HEADER))), aloneInFrame, stop }
}
