import { asObject } from '#shared/json.ts'
import type { Weight, WeightKind } from '#shared/tools.ts'
import type { Log, Row } from '../log/log.ts'
import { writeLog } from '../log/writer.ts'
import { observed } from '../repair/stage.ts'
import type { ListedSession } from '../service/host.ts'
import { currentPlan } from '../store/recent-plan.ts'
import { kindOf } from '../view/gist.ts'

function weightKindOf(type: unknown): WeightKind {
  if (typeof type !== 'string') return 'other'
  if (/^(request|system|developer)\//.test(type)) return 'request'
  const kind = kindOf(type)
  return kind === 'unreadable' ? 'other' : kind
}

async function sizeInLargeFrames(log: Log, compressed: boolean): Promise<number> {
  let size = 0
  await writeLog(log, (chunk) => Promise.resolve(void (size += chunk.length)), { compressed, mergeFrames: true })
  return size
}

/** Both sizes are measured by encoding the log, with nothing written. */
export async function weigh({ entry, surroundings }: ListedSession): Promise<Weight> {
  const { file, source, result } = await currentPlan(entry.path, surroundings, { transform: { kind: 'shrink' } })
  const shares = new Map<WeightKind, number>()
  const add = (kind: WeightKind, bytes: number): unknown => shares.set(kind, (shares.get(kind) ?? 0) + bytes)

  function tally(rows: Row[]): void {
    for (const { value, raw } of rows) {
      const { type, data } = asObject(value)
      const { stream } = asObject(data)
      const embedded = Array.isArray(stream) ? Buffer.byteLength(JSON.stringify(stream)) : 0
      if (embedded > 0) add('stream', embedded)
      add(weightKindOf(type), raw!.length + 1 - embedded)
    }
  }

  const merged = await sizeInLargeFrames(observed(source, tally), file.compressed)
  const kinds = Array.from(shares, ([kind, bytes]) => ({ kind, bytes })).sort((a, b) => b.bytes - a.bytes)
  return {
    size: file.size,
    decoded: kinds.reduce((sum, { bytes }) => sum + bytes, 0),
    kinds,
    frames: file.frames.count,
    frameOverhead: file.framed ? Math.max(0, file.size - merged) : 0,
    shrunkSize: await sizeInLargeFrames(result, file.compressed),
  }
}
