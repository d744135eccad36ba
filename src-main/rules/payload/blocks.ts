import { asArray, asObject, isObject, isText, memberCount, type Json, type JsonObject } from '#shared/json.ts'
import { textBlock } from '../../log/events.ts'
import { onlyMembers } from '../common/values.ts'
import { isReleasedBlock, RELEASED_BLOCK_MEMBERS } from '../common/released.ts'

export type Role = 'user' | 'assistant' | 'tool' | 'system' | 'developer'

const IMAGE_MEMBERS = ['attachmentId', 'mediaType', 'bytes', 'width', 'height', 'name', 'originalDimensions']

export const isToolChange = (type: unknown): boolean => type === 'tool-addition' || type === 'tool-removal'

/** Content that should be a list of blocks, as one; undefined when nothing in it is readable. */
export function asBlockList(content: Json | undefined): Json[] | undefined {
  if (Array.isArray(content)) return content
  if (typeof content === 'string') return [textBlock(content)]
  return isObject(content) && Object.keys(content).length > 0 ? [content] : undefined
}

/** The text, arguments and output in some content, whatever shape it is in. */
export function readableText(content: Json | undefined): string[] {
  if (isText(content)) return [content]
  if (!isObject(content)) return asArray(content).flatMap(readableText)
  return [content.text, content.arguments, asObject(content.attachment).attachmentId, content.content].flatMap(
    readableText,
  )
}

export function survives(before: Json | undefined, after: Json | undefined): boolean {
  const kept = new Set(readableText(after))
  return readableText(before).every((text) => kept.has(text))
}

function kindByShape(block: JsonObject): string | undefined {
  if (typeof block.text === 'string')
    return isText(block.type) && /reason|think/.test(block.type) ? 'reasoning' : 'text'
  if (block.toolCallId !== undefined) return 'tool-result'
  if (block.name !== undefined && block.arguments !== undefined) return 'tool-call'
  if (isObject(block.attachment)) return block.attachment.mediaType === undefined ? 'file' : 'image'
  return undefined
}

/** Keeps what a block held as text, where the format has no place for the block itself. */
function asText(block: JsonObject): Json[] {
  return Object.keys(block).some((key) => key !== 'type') ? [textBlock(JSON.stringify(block))] : []
}

/** Text under the label of another kind of block, whose own members it lacks. */
const isMislabelledText = (block: JsonObject): boolean =>
  typeof block.text === 'string' && memberCount(block) === 2 && !isPlain(block)

/** v4 checks the members that it knows of a system message's block, and lets any others be. */
function knownMembersOf(block: JsonObject): JsonObject {
  const known = onlyMembers(block, RELEASED_BLOCK_MEMBERS.get(block.type) ?? [])
  if (!isObject(known.attachment)) return known
  const attachment = onlyMembers(known.attachment, IMAGE_MEMBERS)
  const { originalDimensions: size } = attachment
  if (isObject(size)) attachment.originalDimensions = onlyMembers(size, ['width', 'height'])
  return { ...known, attachment }
}

function hasLegalType(block: JsonObject, role: Role, version: number): boolean {
  const { type } = block
  if (version < 3) return RELEASED_BLOCK_MEMBERS.has(type) && !isMislabelledText(block)
  return role === 'system' ? isText(type) : version === 4 || typeof type === 'string'
}

function mendBlock(block: Json, role: Role, version: number): Json[] {
  if (!isObject(block)) {
    if (version === 4 && role !== 'assistant' && role !== 'system') return [block]
    return readableText(block).map(textBlock)
  }
  const { type } = block
  if (type === 'tool-result') return mendBlocks(asBlockList(block.content ?? block.text) ?? [], role, version)
  if (version === 4 && isToolChange(type))
    return role === 'developer'
      ? [block]
      : isMislabelledText(block)
        ? readableText(block).map(textBlock)
        : asText(block)
  if (!hasLegalType(block, role, version)) {
    const kind = kindByShape(block)
    return kind ? mendBlock({ ...block, type: kind }, role, version) : asText(block)
  }
  if (version >= 3 && role !== 'system') return [block]
  if (type === 'text' || type === 'reasoning') {
    if (isPlain(block)) return [block]
    return [
      { ...block, text: typeof block.text === 'number' ? String(block.text) : readableText(block.text).join('\n') },
    ]
  }
  if (version < 4 || (type !== 'tool-call' && type !== 'image')) return [block]
  return isReleasedBlock(knownMembersOf(block)) ? [block] : asText(block)
}

/** Nearly every block is one of these, which suit every role and format. */
function isPlain(block: Json): boolean {
  const { type, text } = asObject(block)
  return (type === 'text' || type === 'reasoning') && typeof text === 'string'
}

/** The blocks in a form that DSH loads for this role and format; the same list when they are in one already. */
export function mendBlocks(blocks: Json[], role: Role, version: number): Json[] {
  if (blocks.every(isPlain)) return blocks
  const mended = blocks.flatMap((block) => mendBlock(block, role, version))
  return mended.length === blocks.length && mended.every((block, index) => block === blocks[index]) ? blocks : mended
}
