import {
  STALE_AFTER_MS,
  type ChartPoint,
  type Moment,
  type Occupancy,
  type Sample,
  type Vitals,
} from '#shared/health.ts'
import { asArray, asObject, isCount, isObject, type Json, type JsonObject } from '#shared/json.ts'

const MAX_POINTS = 400

const usageInChunk = (holder: Json): Json | undefined => {
  const chunk = asObject(asObject(holder).chunk)
  return chunk.type === 'usage' ? chunk.usage : undefined
}

/** v0 and v1 give usage a chunk event of its own; later formats keep that chunk in the event's stream. */
function usageIn(type: Json | undefined, data: JsonObject): Json | undefined {
  if (type === 'assistant/chunk') return usageInChunk(data)
  if (type !== 'assistant/message' && type !== 'assistant/attempt') return undefined
  return data.usage ?? usageInChunk(asArray(data.stream).findLast(usageInChunk) ?? null)
}

/** Undefined for a malformed usage. Most providers leave the cache counts out. */
function requestSize(usage: Json): number | undefined {
  if (!isObject(usage)) return undefined
  const parts = [usage.inputTokens, usage.cacheReadTokens ?? 0, usage.cacheWriteTokens ?? 0]
  return parts.every(isCount) ? parts.reduce((sum, part) => sum + part) : undefined
}

/** How full the model's context window is, now and over the session. */
export class OccupancyMeter {
  #window: number | undefined
  #sample: Sample | undefined
  #compacting = false
  #requests = 0
  /** How many requests one point of the chart stands for. */
  #stride = 1
  #peaks: ChartPoint[] = []
  #latest: ChartPoint | undefined
  #compactions: Vitals['compactions'] = []

  push(type: Json | undefined, data: JsonObject, at: Moment): void {
    const usage = usageIn(type, data)
    if (usage !== undefined) this.#measure(requestSize(usage), at)
    else if (type === 'request/context') this.#setWindow(data.contextWindow)
    else if (type === 'compaction/start') {
      this.#compacting = true
      this.invalidate()
    } else if (type === 'compaction/summary') {
      this.#compacting = false
      this.#compactions = [...this.#compactions.slice(1 - MAX_POINTS), { ...at, request: this.#requests }]
    } else if (type === 'compaction/end' || type === 'session/end-seed') this.#compacting = false
  }

  invalidate(): void {
    this.#sample = undefined
  }

  read(now: number): Pick<Vitals, 'occupancy' | 'chart' | 'compactions'> {
    const chart = [...new Set([...this.#peaks, ...(this.#latest ? [this.#latest] : [])])]
    return { occupancy: this.#occupancy(now), chart, compactions: this.#compactions }
  }

  #occupancy(now: number): Occupancy {
    const sample = this.#sample
    const window = this.#window
    if (this.#compacting) return { state: 'compacting' }
    if (!sample) return { state: 'waiting' }
    const stale = now - sample.time > STALE_AFTER_MS
    return window
      ? { state: 'measured', sample, window, ratio: sample.tokens / window, stale }
      : { state: 'no-window', sample, stale }
  }

  #setWindow(value: Json | undefined): void {
    const window = isCount(value) && value > 0 ? value : undefined
    if (window !== this.#window) this.invalidate()
    this.#window = window
  }

  #measure(tokens: number | undefined, at: Moment): void {
    if (tokens === undefined) return this.invalidate()
    // A failed request reports zeros, which say nothing of the context.
    if (tokens === 0) return
    const repeats = tokens === this.#sample?.tokens
    this.#sample = { ...at, tokens }
    this.#compacting = false
    if (this.#window && !repeats) this.#plot({ ...at, request: ++this.#requests, ratio: tokens / this.#window })
  }

  #plot(point: ChartPoint): void {
    this.#latest = point
    this.#keepPeak(point)
    if (this.#peaks.length <= MAX_POINTS) return
    this.#stride *= 2
    for (const peak of this.#peaks.splice(0)) this.#keepPeak(peak)
  }

  #keepPeak(point: ChartPoint): void {
    const bucketOf = ({ request }: ChartPoint): number => Math.floor(request / this.#stride)
    const last = this.#peaks.at(-1)
    if (!last || bucketOf(last) !== bucketOf(point)) this.#peaks.push(point)
    else if (point.ratio > last.ratio) this.#peaks[this.#peaks.length - 1] = point
  }
}
