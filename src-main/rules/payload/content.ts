import { asArray, asObject, isObject, isText, valueAt, memberCount, type Json, type JsonPath } from '#shared/json.ts'
import { dispatchTypes, textBlock } from '../../log/events.ts'
import { looseBlockLists } from '../../log/messages.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { asBlockList, isToolChange, mendBlocks, readableText, survives, type Role } from './blocks.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { extraMemberFault } from './frozen-payload.ts'
import { RELEASED_BLOCK_MEMBERS } from '../common/released.ts'

const LOST_CONTENT = '[DSH Repair Workbench: the content of this message could not be recovered.]'

interface ContentPlace {
  path: JsonPath
  role: Role
  /** DSH does not mind here if the content is not a list. */
  lenient?: boolean
  /** Finds the content of another copy of the message. */
  copy?: () => Json | undefined
}

/** Makes the content at one place a list of blocks that DSH loads. `fault` gives the code and the refusal. */
export function mendContent(check: Check, event: Event, place: ContentPlace, fault: Fault): void {
  const { path, role } = place
  const content = valueAt(event.value, path)
  if (place.lenient && !Array.isArray(content)) return
  const blocks = asBlockList(content)
  const salvaged = blocks && mendBlocks(blocks, role, check.version)
  if (salvaged && salvaged === content) return
  const copy = place.copy?.()
  const restored = Array.isArray(copy) && survives(content, copy) ? mendBlocks(copy, role, check.version) : undefined
  // An empty system or assistant message is legal and sends nothing; an empty user or tool message may be rejected.
  const placeholder = role === 'user' || role === 'tool' ? [textBlock(LOST_CONTENT)] : []
  const mended = restored ? structuredClone(restored) : salvaged?.length ? salvaged : placeholder
  const certain = restored !== undefined || typeof content === 'string'
  const declares = certain ? undefined : 'reworded'
  reportEdits(check, { ...fault, risk: certain ? 'low' : 'medium', declares }, editsBetween(content, mended, path))
}

/** The block lists of compaction summaries, program-made tool calls and team messages. */
export const looseContent: RuleFactory = (check): Rule => ({
  types: ['compaction/summary', 'team/message/queued', dispatchTypes(check.version)[1]],
  inspect(event): void {
    const unwrapped = event.type === 'team/message/queued' && !isObject(event.data.message)
    const lenient = check.version === 4 || unwrapped
    // Only a summary is searched for tool changes, which a developer message may hold.
    const role = event.type === 'compaction/summary' ? 'user' : 'developer'
    const fault: Fault = {
      code: 'message-content-invalid',
      refusal: check.version === 4 ? 'always' : 'when-read',
      dshSays: 'content must be an array',
    }
    for (const path of looseBlockLists(event.value, check.version)) {
      mendContent(check, event, { path, role, lenient }, fault)
    }
  },
})

/** Runs before the comparison with the stream, whose copy of each block loses the same members. */
export const answerBlockMembers: RuleFactory = (check): Rule | undefined => {
  if (check.version > 2) return undefined
  return {
    types: ['assistant/message'],
    inspect({ data }): void {
      asArray(asObject(data.message).content).forEach((block, index) =>
        dropExtraBlockMembers(check, block, ['data', 'message', 'content', index]),
      )
      asArray(check.version === 2 ? data.stream : undefined).forEach((record, index) =>
        dropExtraBlockMembers(check, asObject(asObject(record).chunk).block, [
          'data',
          'stream',
          index,
          'chunk',
          'block',
        ]),
      )
    },
  }
}

export function dropExtraBlockMembers(check: Check, value: Json | undefined, path: JsonPath): void {
  const block = asObject(value)
  const members = RELEASED_BLOCK_MEMBERS.get(block.type)
  if (!members || memberCount(block) <= members.length) return
  for (const key of Object.keys(block).filter((member) => !members.includes(member))) {
    const dshSays = `content has unexpected member ${JSON.stringify(key)}`
    const declares = survives(block, { ...block, [key]: undefined }) ? undefined : 'reworded'
    reportField(check, { ...extraMemberFault(key), dshSays, declares }, [...path, key], undefined)
  }
}

/** A developer message names the tools it adds or removes, and never defines them. */
export const toolChanges: RuleFactory = (check): Rule | undefined => {
  if (check.version < 4) return undefined
  return {
    types: ['developer/message'],
    inspect({ data }): void {
      const { content } = asObject(data.message)
      const mended = asArray(content).flatMap((item): Json[] => {
        const { tool, ...block } = asObject(item)
        if (!isToolChange(block.type)) return [item]
        const toolName = [block.toolName, asObject(tool).name].find(isText)
        if (!toolName) return readableText(item).map(textBlock)
        return [block.type === 'tool-addition' ? { ...block, toolName } : { ...asObject(item), toolName }]
      })
      const fault: Fault = { code: 'message-content-invalid', refusal: 'always', risk: 'medium', spreads: true }
      const dshSays = 'requires a nonempty toolName'
      reportEdits(check, { ...fault, dshSays }, editsBetween(content, mended, ['data', 'message', 'content']))
    },
  }
}
