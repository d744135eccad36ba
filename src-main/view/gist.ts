import { asArray, asObject, isInteger, isObject, type Json, type JsonObject } from '#shared/json.ts'
import { sliceText } from '#shared/text.ts'
import type { RowKind, RowSummary } from '#shared/views.ts'
import { ANY_FORMAT, fragmentsOf, isChunk, isPacked, storedTime, widthOf } from '../log/events.ts'
import { isMessageType, messageIn, textOf } from './message.ts'

const EXCERPT_LENGTH = 200

export type Gist = Pick<RowSummary, 'excerpt' | 'width' | 'time'>

export function kindOf(type: string): RowKind {
  if (type === '') return 'unreadable'
  if (isChunk(type)) return 'stream'
  if (type.startsWith('tool/')) return 'tool'
  if (type.startsWith('assistant/')) return 'assistant'
  return type === 'user/message' || type === 'steering/message' ? 'user' : 'other'
}

function saying(event: JsonObject): string {
  const data = asObject(event.data)
  if (isPacked(event.type)) return asArray(fragmentsOf(event.type, data)).map(textOf).join('')
  if (data.name !== undefined && data.arguments !== undefined) return `${textOf(data.name)} ${textOf(data.arguments)}`
  if (isMessageType(event.type)) {
    const { blocks } = messageIn(event, 0, 0)
    const spoken = blocks.filter(({ type }) => type !== 'reasoning')
    return (spoken.length > 0 ? spoken : blocks)
      .map((block) => `${'name' in block ? `${block.name} ` : ''}${sliceText(block.text, 0, EXCERPT_LENGTH + 1)}`)
      .join(' · ')
  }
  if (event.data !== undefined && !isObject(event.data)) return textOf(event.data)
  const members = Object.entries(event.data ?? event).filter(([key]) => key !== 'turn' && key !== 'step')
  return members.map(([key, value]) => `${key}: ${textOf(value)}`).join(', ')
}

/** What a list shows of a row. */
export function gistOf(value: Json | undefined, raw: Buffer): Gist {
  const event = asObject(value)
  const text = isObject(value) ? saying(value) : raw.toString('utf8', 0, 4 * EXCERPT_LENGTH)
  const time = storedTime(event) ?? event.createdAt
  return {
    // A slice would keep the whole text alive.
    excerpt:
      structuredClone(sliceText(text, 0, EXCERPT_LENGTH).replace(/[ \t\n]+/g, ' ')) +
      (text.length > EXCERPT_LENGTH ? '…' : ''),
    width: widthOf(event, ANY_FORMAT),
    time: isInteger(time) ? time : undefined,
  }
}
