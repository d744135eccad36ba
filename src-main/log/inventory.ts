import { RELEASED_V0_EVENT_TYPES } from '@deepseek-ai/dsh-session-format-v0-to-v1'
import { dispatchTypes, PACKED_TYPES } from './events.ts'
import type { FormatVersion } from './log.ts'

const without = (types: readonly string[], removed: string[]): string[] =>
  types.filter((type) => !removed.includes(type))

const V2 = [
  ...without(RELEASED_V0_EVENT_TYPES, ['assistant/chunk']),
  'assistant/attempt',
  'feedback/message-put',
  'feedback/message-delete',
]

const V3 = [
  ...without(V2, dispatchTypes(2)),
  ...dispatchTypes(3),
  'system/message',
  'subagent/catalog',
  'deliverables/presented',
  'image/offload',
  'workspace/changes',
]

/** Builds after 0.1.7 added these without a new format number, so they are no damage. */
const LATER_V4 = [
  'working-directory/change',
  'job/registered',
  'job/settled',
  'subagent-name/bound',
  'team/mode',
  'agent/retry',
  'action-cards/decision',
  'workspace-root/change',
]

const V4 = [...V3, 'developer/message', ...LATER_V4]

const V0 = new Set(RELEASED_V0_EVENT_TYPES)
const INVENTORIES = [V0, V0, new Set(V2), new Set(V3), new Set(V4)] as const

/** The event types that DSH itself writes in a format. Packed rows and v0's legacy names are not among them. */
export const knownTypes = (version: FormatVersion): ReadonlySet<string> => INVENTORIES[version]

const SPELLINGS = new Map([...RELEASED_V0_EVENT_TYPES, ...V4, ...PACKED_TYPES].map((type) => [type, type]))

/** The program's own copy of a type's name. Rules compare a row's type dozens of times, and two such copies at a glance. */
export const internType = (type: string): string => SPELLINGS.get(type) ?? type

export const isKnownType = (type: string, version: FormatVersion): boolean => knownTypes(version).has(type)
