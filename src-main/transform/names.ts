import { asArray, asObject, isText, type Json } from '#shared/json.ts'
import type { Names } from '#shared/tools.ts'
import { openStored } from '../log/stored.ts'
import type { ListedSession } from '../service/host.ts'

export async function namesIn({ entry, surroundings }: ListedSession): Promise<Names> {
  const calls = new Map<string, number>()
  let tools: Json[] = []
  for await (const rows of (await openStored(entry.path)).rows()) {
    for (const { value } of rows) {
      const { type, data } = asObject(value)
      const { name, header } = asObject(data)
      if (type === 'request/header') tools = asArray(asObject(header).tools)
      else if (type === 'tool/call' && isText(name)) calls.set(name, (calls.get(name) ?? 0) + 1)
    }
  }
  return {
    declared: tools.map((tool) => asObject(tool).name).filter(isText),
    called: Array.from(calls, ([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count),
    presets: surroundings.presets ?? [],
  }
}
