import { createHash } from 'node:crypto'
import { asObject, isCount, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { isChunk, messageOf, seqOf, storedTime } from '../log/events.ts'
import { isEventLike } from '../log/head.ts'
import { parseLine } from '../log/json-text.ts'
import type { FormatVersion } from '../log/log.ts'
import type { StoredFile } from '../log/stored.ts'

/** What the rows say about a header that is damaged or gone. */
export interface Evidence {
  events: number
  firstSeq: number
  firstTime: number
  /** The newest format that the rows' shapes point to. */
  version: FormatVersion | undefined
  seeded: boolean
  subagent: boolean
  /** The session that the last delivery marker names. */
  deliveredAs: string | undefined
  /** Stands in for an id when nothing else gives one. */
  digest: string
}

function formatShownBy(event: JsonObject): FormatVersion | undefined {
  if (event.type === 'developer/message' || messageOf(event).role === 'tool') return 4
  if (event.type === 'system/message') return asObject(messageOf(event).source).kind === 'plugin' ? 3 : 4
  if (event.type === 'assistant/message' && 'stream' in asObject(event.data)) return 2
  return isChunk(event.type) ? 0 : undefined
}

export async function gatherEvidence(file: StoredFile): Promise<Evidence> {
  const found: Evidence = {
    events: 0,
    firstSeq: 0,
    firstTime: 0,
    version: undefined,
    seeded: false,
    subagent: false,
    deliveredAs: undefined,
    digest: '',
  }
  for await (const batch of file.rows()) {
    for (const { value, raw } of batch) {
      if (!isObject(value) || !isText(value.type) || !isEventLike(value)) continue
      const data = asObject(value.data)
      if (found.events++ === 0) {
        found.firstSeq = seqOf(value, 0) ?? 0
        found.digest = createHash('sha256').update(raw!).digest('hex').slice(0, 32)
      }
      const time = storedTime(value)
      if (isCount(time)) found.firstTime ||= time
      const version = formatShownBy(value)
      if (version !== undefined && version >= (found.version ?? 0)) found.version = version
      if (value.type === 'session/end-seed' && data.inherited === true) found.seeded = true
      if (value.type === 'subagent/descriptor') found.subagent = true
      if (value.type === 'session-log-deepseek/delivery-accepted' && isText(data.sessionId)) {
        found.deliveredAs = data.sessionId
      }
    }
  }
  return found
}

/** The members that can still be read in a header line that is not JSON. A header has no nested values. */
export function readableMembers(line: string): JsonObject {
  const members = line.slice(0, 16_384).matchAll(/"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|\d+|true|false)(?=\s*(?:[,}"]|$))/g)
  const entries = [...members].map(([, key, value]): [string, Json | undefined] => [key!, parseLine(value!)])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
