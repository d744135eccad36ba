import { asObject, isCount, isText, toNumber, type JsonObject } from '#shared/json.ts'
import { seqOf } from '../log/events.ts'
import { openStored } from '../log/stored.ts'
import type { ChildFact } from '../rules/rule.ts'

/** What migrating a parent needs to know of a listed child. Descriptors that the child inherited do not count. */
export async function readChildFact(path: string): Promise<ChildFact> {
  const file = await openStored(path)
  const { id, createdAt, version, seedLength, isSeeded } = asObject(file.head.value)
  const inherited = isCount(seedLength) ? seedLength : 0
  let descriptors: JsonObject[] = []
  for await (const batch of file.rows()) {
    for (const { value } of batch) {
      const event = asObject(value)
      const data = asObject(event.data)
      if (isSeeded === true && event.type === 'session/end-seed' && data.inherited === true) descriptors = []
      if (event.type !== 'subagent/descriptor') continue
      if ((seqOf(event, toNumber(version)) ?? 0) >= inherited) descriptors.push(data)
    }
  }
  return {
    id: isText(id) ? id : '',
    createdAt: isCount(createdAt) ? createdAt : 0,
    descriptor: descriptors.length === 1 ? descriptors[0] : undefined,
  }
}
