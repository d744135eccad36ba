import { isDeepStrictEqual } from 'node:util'
import { asObject, type Json } from '#shared/json.ts'
import { isPacked, messageOf } from '../log/events.ts'
import type { Log } from '../log/log.ts'
import { assembleStream } from '../log/stream.ts'
import { citedChunks, streamOf } from '../rules/lifecycle/attempts.ts'
import { HEADER_ROW, type Event, type Mend } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

const kindOf = (record: Json): Json | undefined => asObject(asObject(record).chunk).type
const isFragment = (record: Json): boolean =>
  isPacked(asObject(record).type) ||
  ['text-delta', 'reasoning-delta', 'tool-call-delta'].includes(kindOf(record) as string)

/** Whether the fragments say just what the message says, and the stream still says it without them. */
function fragmentsAreRedundant(records: Json[], { value, data }: Event): boolean {
  const rebuilds = (kept: Json[]): boolean =>
    isDeepStrictEqual(assembleStream(kept, data.interrupted === true)?.content, messageOf(value).content)
  return (
    records.some(isFragment) &&
    rebuilds(records.filter((record) => !isFragment(record))) &&
    rebuilds(records.filter((record) => kindOf(record) !== 'block-end'))
  )
}

async function citedHeaders(log: Log): Promise<Set<Json | undefined>> {
  const cited = new Set<Json | undefined>()
  if (log.header.version < 4) return cited
  for await (const rows of log.rows()) for (const { value } of rows) cited.add(asObject(asObject(value).data).headerSeq)
  return cited
}

/** Drops what the log provably holds twice. The writer merges the frames. */
export async function shrink(log: Log): Promise<TransformRule> {
  const cited = await citedHeaders(log)
  return (check, change) => {
    const whole = change(HEADER_ROW)
    const edit = (): Mend => check.extend(whole)
    const latest = new Map<string, Json | undefined>()

    function dropFragments(event: Event): void {
      const chunks = citedChunks(check, event)
      const records = streamOf(check, event)
      if (!fragmentsAreRedundant(records, event)) return
      if (check.version >= 2)
        edit().set(
          ['data', 'stream'],
          records.filter((record) => !isFragment(record)),
        )
      for (const [at, { ref }] of chunks.entries()) if (isFragment(records[at]!)) whole.remove(ref)
    }

    function dropRepeat({ type, data, ref }: Event): void {
      const settings = type === 'request/header' ? data.header : data
      const marksSomething = data.reason === 'series' || data.startsSeries || cited.has(ref.seq)
      if (!marksSomething && isDeepStrictEqual(latest.get(type), settings)) edit().remove()
      else latest.set(type, settings)
    }

    return {
      types: ['assistant/message', 'request/header', 'request/context'],
      inspect: (event) => (event.type === 'assistant/message' ? dropFragments(event) : dropRepeat(event)),
    }
  }
}
