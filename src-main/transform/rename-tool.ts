import { WorkbenchError } from '#shared/failures/index.ts'
import { asArray, asObject, valueAt, type Json, type JsonPath } from '#shared/json.ts'
import { dispatchTypes, isChunk } from '../log/events.ts'
import { toolCallPaths } from '../log/stream.ts'
import { blocksOf } from '../rules/common/call-copies.ts'
import { CHUNK_TYPES, type Event, type RowRef } from '../rules/rule.ts'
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

/** Renames calls wherever the name is stored. */
export const renameTool =
  (from: string, to: string): TransformRule =>
  ({ version }, change) => {
    let declared: Json[] = []
    const places: [RowRef, JsonPath][] = []
    return {
      types: [
        ...CHUNK_TYPES,
        ...dispatchTypes(version),
        'tool/call',
        'assistant/message',
        'assistant/attempt',
        'request/header',
      ],
      fold(event): void {
        if (event.type === 'request/header') return void (declared = asArray(asObject(event.data.header).tools))
        for (const path of namePaths(event)) if (valueAt(event.value, path) === from) places.push([event.ref, path])
      },
      finish(): void {
        if (places.length === 0) throw new WorkbenchError('tool-never-called', { tool: from })
        if (!declared.some((tool) => asObject(tool).name === to))
          throw new WorkbenchError('tool-not-declared', { tool: to })
        // All at once, so that the other rules never see a call whose copies differ.
        for (const [row, path] of places) change(row).set(path, to)
      },
    }
  }
