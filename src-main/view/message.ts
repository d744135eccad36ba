import { asArray, asObject, isCount, isInteger, isObject, toText, type Json, type JsonObject } from '#shared/json.ts'
import type { TranscriptBlock, TranscriptMessage } from '#shared/transcript.ts'
import { storedTime } from '../log/events.ts'
import { isCheckpointSource } from '../log/messages.ts'

const ROLES = new Map<unknown, TranscriptMessage['role']>([
  ['user/message', 'user'],
  ['steering/message', 'user'],
  ['assistant/message', 'assistant'],
  ['tool/result', 'tool'],
  ['system/message', 'system'],
  ['developer/message', 'context'],
])

export const isMessageType = (type: unknown): boolean => ROLES.has(type)

/** Whatever a damaged row holds where text belongs. */
export const textOf = (value: Json | undefined): string => (value === undefined ? '' : toText(value))

export function blocksOf(content: Json | undefined): TranscriptBlock[] {
  if (content === undefined || content === null) return []
  return (Array.isArray(content) ? content : [content]).flatMap((block): TranscriptBlock[] => {
    if (!isObject(block)) return [{ type: 'text', text: textOf(block) }]
    const { type } = block
    if (type === 'text' || type === 'reasoning') return [{ type, text: textOf(block.text) }]
    if (type === 'tool-result') return blocksOf(block.content)
    if (type === 'tool-call') {
      return [{ type, name: textOf(block.name), callId: textOf(block.id), text: textOf(block.arguments) }]
    }
    if (type === 'image' || type === 'file') {
      const { name, attachmentId, mediaType } = asObject(block.attachment)
      return [{ type, name: textOf(name ?? attachmentId), text: textOf(mediaType) }]
    }
    return [{ type: 'other', name: textOf(type), text: textOf(block) }]
  })
}

/** Early v0 logs keep a message's members in `data` itself, whatever its role. */
const bodyOf = (data: JsonObject): JsonObject => (isObject(data.message) ? data.message : data)

/** Before v4 a result's members lie in a wrapper block. */
const resultOf = (body: JsonObject): JsonObject => {
  const first = asObject(asArray(body.content)[0])
  return first.type === 'tool-result' ? first : body
}

export function answeredCallId(event: JsonObject): string {
  const body = bodyOf(asObject(event.data))
  return textOf(resultOf(body).toolCallId ?? asObject(body.source).callId ?? body.callId)
}

export function locate(
  event: JsonObject,
  row: number,
  turn: number,
): Pick<TranscriptMessage, 'row' | 'seq' | 'time' | 'turn'> {
  const seq = event.seq ?? event.seq0
  const time = storedTime(event)
  return { row, turn, seq: isCount(seq) ? seq : undefined, time: isInteger(time) ? time : undefined }
}

/** The message of an event whose type `isMessageType`, in any format and however damaged. */
export function messageIn(event: JsonObject, row: number, turn: number): TranscriptMessage {
  const data = asObject(event.data)
  const body = bodyOf(data)
  const source = asObject(body.source ?? body.provenance)
  const message: TranscriptMessage = {
    kind: 'message',
    ...locate(event, row, turn),
    role: ROLES.get(event.type)!,
    blocks: blocksOf(isObject(event.data) ? body.content : event.data),
  }
  if (isObject(event.surfaceOp)) message.replaces = true
  if (message.role === 'assistant') {
    message.author = textOf(source.model) || undefined
    if (data.interrupted === true) message.state = 'interrupted'
  } else if (message.role === 'tool') {
    message.callId = answeredCallId(event)
    message.isError = resultOf(body).isError === true
  } else if (isCheckpointSource(source)) {
    message.role = 'summary'
  } else if (message.role !== 'system' && source.kind !== undefined && source.kind !== 'user') {
    message.role = 'context'
    message.author = textOf(source.plugin ?? source.kind)
  }
  return message
}
