import { asObject, isCount, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'

/** v0 and v1 store a run of chunk events as one row of these types. */
export const PACKED_TYPES = ['text-chunks', 'reasoning-chunks', 'tool-call-chunks'] as const

export const isPacked = (type: unknown): boolean =>
  type === 'text-chunks' || type === 'reasoning-chunks' || type === 'tool-call-chunks'

export const isChunk = (type: unknown): boolean => type === 'assistant/chunk' || isPacked(type)

/** The member of a packed row or record that holds its fragments. */
export const fragmentsKey = (type: unknown): 'args' | 'texts' => (type === 'tool-call-chunks' ? 'args' : 'texts')

/** V8 finds a named member faster than a computed one, and most rows come through here. */
export const fragmentsOf = (type: unknown, run: JsonObject): Json | undefined =>
  fragmentsKey(type) === 'args' ? run.args : run.texts

/** Packed rows are told by their type, so the oldest format's reading of seqs suits every log. */
export const ANY_FORMAT = 0

export const seqKey = (row: JsonObject, version: number): 'seq' | 'seq0' =>
  version < 2 && isPacked(row.type) ? 'seq0' : 'seq'

export function seqOf(row: JsonObject, version: number): number | undefined {
  const seq = row[seqKey(row, version)]
  return isCount(seq) ? seq : undefined
}

export const storedTime = (row: JsonObject): Json | undefined => row.time ?? row.time0

/** How many events a row stands for. */
export function widthOf(row: JsonObject, version: number): number {
  if (version >= 2 || !isPacked(row.type)) return 1
  const items = fragmentsOf(row.type, asObject(row.data))
  return Array.isArray(items) && items.length > 0 ? items.length : 1
}

/** Whether events of this type put a message before the model. */
export const isSurfaceType = (type: unknown, version: number): boolean =>
  type === 'user/message' ||
  type === 'assistant/message' ||
  type === 'tool/result' ||
  (type === 'system/message' && version >= 3) ||
  (type === 'developer/message' && version >= 4)

/** Where a surface event keeps its message. */
export const messagePath = (type: unknown): JsonPath => (type === 'user/message' ? ['data'] : ['data', 'message'])

export const messageOf = (event: JsonObject): JsonObject =>
  asObject(event.type === 'user/message' ? event.data : asObject(event.data).message)

/** Where a tool result keeps `toolCallId`, `content` and `isError`: on the message in v4, in a wrapper block before. */
export const resultPath = (version: number): JsonPath =>
  version >= 4 ? ['data', 'message'] : ['data', 'message', 'content', 0]

export const replaceKeys = (version: number): [start: string, end: string] =>
  version >= 3 ? ['startSeq', 'endSeq'] : ['start', 'end']

export const dispatchTypes = (version: number): [start: string, settle: string] =>
  version >= 3 ? ['tool/ptc-dispatch-start', 'tool/ptc-dispatch'] : ['tool/code-dispatch-start', 'tool/code-dispatch']

/** The source of a message that a program, not a person, put into the conversation. */
export const pluginSource = (name: string, version: number): JsonObject =>
  version >= 4 ? { kind: `plugin:${name}` } : { kind: 'plugin', plugin: name }

export const textBlock = (text: string): Json => ({ type: 'text', text })

/** The messages that a user may take out of the model's view. */
export const WITHDRAWABLE = ['user/message', 'assistant/message', 'tool/result']
