import { WorkbenchError } from '#shared/failures/index.ts'
import { asArray, asObject, valueAt, type Json, type JsonPath } from '#shared/json.ts'
import { dispatchTypes, isChunk } from '../log/events.ts'
import { toolCallPaths } from '../log/stream.ts'
import { blocksOf } from '../rules/lifecycle/call-copies.ts'
import { CHUNK_TYPES, type Event } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

function namesInRecord(record: Json, base: JsonPath, chunk: JsonPath): JsonPath[] {
  const paths = toolCallPaths(asObject(record))
  // Some adapters also name the tool where its block starts.
  return paths ? [[...base, ...(paths.name ?? [...chunk, 'name'])]] : []
}

function namePaths(event: Event): JsonPath[] {
  if (isChunk(event.type)) return namesInRecord(event.value, [], ['data', 'chunk'])
  if (!event.type.startsWith('assistant/')) return [['data', 'name']]
  return [
    ...blocksOf(event).flatMap(({ type }, at) =>
      type === 'tool-call' ? [['data', 'message', 'content', at, 'name']] : [],
    ),
    ...asArray(event.data.stream).flatMap((record, at) => namesInRecord(record, ['data', 'stream', at], ['chunk'])),
  ]
}

/** Renames calls wherever the name is stored. A `tool/call` follows its message by the rule that pairs them. */
export const renameTool =
  (from: string, to: string): TransformRule =>
  ({ version }, change) => {
    let declared: Json[] = []
    let renamed = false
    return {
      types: [...CHUNK_TYPES, ...dispatchTypes(version), 'assistant/message', 'assistant/attempt', 'request/header'],
      inspect(event) {
        if (event.type === 'request/header') return void (declared = asArray(asObject(event.data.header).tools))
        for (const path of namePaths(event)) {
          if (valueAt(event.value, path) !== from) continue
          change().set(path, to)
          renamed = true
        }
      },
      finish() {
        if (!renamed) throw new WorkbenchError('tool-never-called', { tool: from })
        if (!declared.some((tool) => asObject(tool).name === to))
          throw new WorkbenchError('tool-not-declared', { tool: to })
      },
    }
  }
