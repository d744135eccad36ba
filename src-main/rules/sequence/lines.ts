import { jsonrepair } from 'jsonrepair'
import { parse as parseCut } from 'partial-json'
import { asArray, asObject, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { isSurfaceType, messageOf } from '../../log/events.ts'
import { isEventLike } from '../../log/head.ts'
import { endOfContainer, parseLine } from '../../log/json-text.ts'

/** What unparsable text held. */
interface Salvage {
  events: JsonObject[]
  /** Nothing was guessed, and nothing but blanks is left over. */
  exact: boolean
}

/** What lies around the text. */
interface Setting {
  version: number
  /** The rows before it are a whole streamed answer, from which its message can be rebuilt in full. */
  afterStream: boolean
  next: JsonObject | undefined
}

/** How DSH begins a row. Its quotes are bare, so it never matches inside a string. */
const ROW_START = /(?=\{\s*"type"\s*:\s*"[^"]{1,100}"\s*,\s*"seq0?"\s*:)/
/** Mending hand-made slips takes more than linear time. */
const LONGEST_SLIP = 64 * 1024

export const startsRow = (text: string): boolean => text.slice(0, 200).search(ROW_START) === 0

export const isBlank = (text: string): boolean => !/[^\s\0]/.test(text)

function asEvent(read: () => unknown): JsonObject | undefined {
  try {
    const value = read() as Json
    return isEventLike(value) ? (value as JsonObject) : undefined
  } catch {
    return undefined
  }
}

/** The blocks that still say something. */
function readableBlocks(content: Json | undefined): JsonObject[] {
  return asArray(content)
    .filter(isObject)
    .map((block): JsonObject =>
      block.type === 'tool-result' ? { ...block, content: readableBlocks(block.content) } : block,
    )
    .filter((block) => isText(block.text) || isText(block.arguments) || asArray(block.content).length > 0)
}

/** A message keeps the words that were written before the cut. Any other row is better rebuilt from its neighbours. */
function cutMessage(text: string, { version, afterStream }: Setting): JsonObject | undefined {
  const event = asEvent(() => parseCut(text))
  if (!event || !isSurfaceType(event.type, version)) return undefined
  const message = messageOf(event)
  // A member that others follow is whole.
  const cutInContent = Object.keys(message).at(-1) === 'content'
  const content = readableBlocks(message.content)
  // Half a call would contradict the whole one in the `tool/call` row.
  if (cutInContent && content.at(-1)?.type === 'tool-call') content.pop()
  if (content.length === 0 || (cutInContent && afterStream && event.type === 'assistant/message')) return undefined
  const data = asObject(event.data)
  if (cutInContent) message.content = content
  if (version >= 2 && event.type === 'assistant/message') data.stream = []
  if (Object.keys(event).at(-1) === 'sourceEventSeqs') delete event.sourceEventSeqs
  if (!isObject(event.surfaceOp)) event.surfaceOp = 'append'
  return event
}

/** A row that an editor wrapped, that has a slip of the hand in it, or that was cut short. */
function guess(text: string, setting: Setting): JsonObject | undefined {
  const unwrapped = ['\\n', ''].map((joint) => text.replace(/\r?\n/g, joint))
  const closed = text.endsWith('}') && text.length <= LONGEST_SLIP && /"data"\s*:/.test(text)
  const slipped = closed && endOfContainer(text, 0) === text.length
  return (
    unwrapped.map((line) => asEvent(() => JSON.parse(line))).find(Boolean) ??
    (slipped ? asEvent(() => JSON.parse(jsonrepair(text))) : undefined) ??
    cutMessage(unwrapped[0]!, setting)
  )
}

/** Finds the events in text that is not one JSON object: glued rows, stray marks, a row over several lines. */
export function salvageText(text: string, setting: Setting): Salvage {
  const whole = parseLine(text.trim())
  if (isEventLike(whole)) return { events: [whole as JsonObject], exact: true }
  const salvage: Salvage = { events: [], exact: true }
  const guessed = new Set<JsonObject>()
  for (const part of text.split(ROW_START).flatMap((each) => each.split(/\0+/))) {
    let rest = part.trim()
    while (rest.startsWith('{')) {
      const end = endOfContainer(rest, 0)
      const value = end === undefined ? undefined : parseLine(rest.slice(0, end))
      if (!isEventLike(value)) break
      salvage.events.push(value as JsonObject)
      rest = rest.slice(end).trimStart()
    }
    if (rest === '' || rest === ',') continue
    salvage.exact = false
    const event = rest.startsWith('{') ? guess(rest, setting) : undefined
    if (!event) continue
    salvage.events.push(event)
    guessed.add(event)
  }
  // A write that was cut off is often made again in full.
  salvage.events = salvage.events.filter((event, at, all) => {
    const { type, seq, time } = all[at + 1] ?? setting.next ?? {}
    return !(guessed.has(event) && event.type === type && event.seq === seq && event.time === time)
  })
  return salvage
}
