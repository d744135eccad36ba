import type { JsonObject } from '#shared/json.ts'
import { dispatchTypes, isSurfaceType, pluginSource, replaceKeys, textBlock, widthOf } from '../log/events.ts'
import type { FormatVersion } from '../log/log.ts'
import { encodeSources } from '../log/references.ts'
import { chunkRow, streamOf, type Block } from './answer.ts'
import type { Random } from './random.ts'
import { SYSTEM_PROMPT, TOOL_NAMES, type CallScript, type StepScript, type TurnScript } from './script.ts'

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const BASE_TOKENS = 2400
const estimateTokens = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4)

interface RecorderSettings {
  version: FormatVersion
  createdAt: number
  contextWindow: number
  title: string | undefined
}

/** Writes down scripted turns as a DSH of one format version would, in the batches it would append. */
export class Recorder {
  readonly #settings: RecorderSettings
  readonly #version: FormatVersion
  readonly #random: Random
  #batches: JsonObject[][] = [[]]
  /** The surface after the system head. */
  #surface: number[] = []
  #seq = 0
  #time: number
  #turn = 0
  #tokens = BASE_TOKENS
  #cachedTokens = 0

  constructor(settings: RecorderSettings, random: Random) {
    this.#settings = settings
    this.#version = settings.version
    this.#time = settings.createdAt
    this.#random = random
  }

  /** Hands over what was recorded since the last call. */
  take(): JsonObject[][] {
    const batches = this.#batches.filter((batch) => batch.length > 0)
    this.#batches = [[]]
    return batches
  }

  event(type: string, data: JsonObject, envelope: JsonObject = {}): number {
    const seq = this.#seq
    const onSurface = isSurfaceType(type, this.#version)
    this.#push({ type, seq, time: this.#tick(1), data, ...(onSurface && { surfaceOp: 'append' }), ...envelope })
    if (onSurface && type !== 'system/message') this.#surface.push(seq)
    return seq
  }

  turn({ prompt, steps }: TurnScript): void {
    const turn = ++this.#turn
    const message = { id: this.#random.uuid(), role: 'user', source: { kind: 'user' }, content: [textBlock(prompt)] }
    this.#pause(20_000, 90_000)
    this.event('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [structuredClone(message)] })
    this.event('turn/start', { turn })
    this.event('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, inserted: [] })
    for (const [index, script] of steps.entries()) {
      const step = { turn, step: index + 1 }
      this.event('step/start', { ...step })
      if (index === 0 && turn === 1) this.#open(step, message, prompt)
      else if (index === 0) this.event('user/message', message)
      this.#step(step, script)
      this.event('step/end', { ...step })
    }
    this.#tokens += estimateTokens(prompt)
    this.event('turn/end', { turn, reason: { kind: 'completed' } })
  }

  /** Replaces the whole conversation so far by a summary, between two turns. */
  compact(summary: string): void {
    const compactionId = this.#random.uuid()
    const shadowedSeqs = this.#surface
    const shadowedRange = { start: shadowedSeqs[0], end: shadowedSeqs.at(-1) }
    const [startKey, endKey] = replaceKeys(this.#version)
    const source = this.#version >= 4 ? { kind: 'compact-checkpoint' } : pluginSource('compact', this.#version)
    this.#pause(500, 2000)
    const start = this.event('compaction/start', { compactionId, turn: null })
    this.#pause(4000, 9000)
    const shadowed = { shadowedRange, shadowedSeqs, shadowedTokenCount: this.#tokens - BASE_TOKENS }
    const written = this.event('compaction/summary', {
      compactionId,
      summary: [textBlock(summary)],
      ...shadowed,
      ...ROUTE,
    })
    this.#surface = []
    this.event(
      'user/message',
      { id: this.#random.uuid(), role: 'user', source: { ...source, compactionId }, content: [textBlock(summary)] },
      {
        surfaceOp: { op: 'replace', [startKey]: shadowedRange.start, [endKey]: shadowedRange.end },
        sourceEventSeqs: [start, written, ...shadowedSeqs],
      },
    )
    this.event('compaction/end', { compactionId, turn: null })
    this.#tokens = BASE_TOKENS + estimateTokens(summary)
    this.#cachedTokens = 0
  }

  /** What only the first step of a session holds. */
  #open(step: JsonObject, firstMessage: JsonObject, prompt: string): void {
    const version = this.#version
    if (version >= 3) {
      const source = version >= 4 ? { kind: 'system-prompt' } : pluginSource('@deepseek-ai/dsh-system-prompt', version)
      const message = { id: this.#random.uuid(), role: 'system', source, content: [textBlock(SYSTEM_PROMPT)] }
      this.event('system/message', { ...step, message })
    }
    const messageSeqs = [this.event('user/message', firstMessage)]
    const title = this.#settings.title ?? prompt.slice(0, 40).toWellFormed()
    this.event('session/title', { title, messageSeqs, source: { kind: 'fallback' } })
    const tools = TOOL_NAMES.map((name) => ({ name, description: `The ${name} tool.`, parameters: { type: 'object' } }))
    const header = { config: { ...ROUTE }, ...(version < 3 && { system: SYSTEM_PROMPT }), tools }
    this.event('request/header', { header, reason: 'initial' })
    this.event('request/context', { ...ROUTE, contextWindow: this.#settings.contextWindow })
  }

  #step(step: JsonObject, { reasoning, text, calls = [], retried }: StepScript): void {
    if (retried) this.#retry(step)
    const ids = calls.map(() => `call_${this.#random.hex(16)}`)
    const blocks: Block[] = []
    if (reasoning !== undefined) blocks.push({ type: 'reasoning', text: reasoning })
    if (text !== undefined) blocks.push({ type: 'text', text })
    for (const [index, { name, input }] of calls.entries())
      blocks.push({ type: 'tool-call', id: ids[index]!, name, arguments: JSON.stringify(input) })
    this.#answer(step, blocks)
    for (const [index, call] of calls.entries()) this.#call(step, ids[index]!, call)
  }

  #retry(step: JsonObject): void {
    const attempt = { retryId: this.#random.uuid(), ...step, retry: 1 }
    const failure = { message: 'Rate limit reached.', code: 'RATE_LIMIT', status: 429 }
    const policy = { provider: ROUTE.provider, mode: 'normal', policyKey: 'default', maxRetries: 3, delayMs: 1000 }
    this.event('llm/retry', { ...attempt, ...policy, failure })
    this.#pause(1000, 1000)
    this.event('llm/retry-started', attempt)
  }

  #answer(step: JsonObject, content: Block[]): void {
    const outputTokens = estimateTokens(content)
    const usage = { inputTokens: this.#tokens - this.#cachedTokens, outputTokens, cacheReadTokens: this.#cachedTokens }
    this.#cachedTokens = this.#tokens
    this.#tokens += outputTokens
    this.#pause(600, 2500)
    const stream = streamOf(content, usage, this.#random, (ms) => this.#tick(ms))
    const message = { id: this.#random.uuid(), role: 'assistant', source: { kind: 'model', ...ROUTE }, content }
    if (this.#version >= 2) {
      this.event('assistant/message', { ...step, message, stream, usage })
      return
    }
    const first = this.#seq
    for (const record of stream) {
      this.#push(chunkRow(record, this.#seq, step))
      if (record.type !== 'chunk') this.#pause(0, 0)
    }
    const chunkSeqs = Array.from({ length: this.#seq - first }, (_, at) => first + at)
    // The builds that wrote most v0 logs cannot read ranges.
    const sourceEventSeqs = this.#version === 0 ? chunkSeqs : encodeSources(chunkSeqs)
    this.event('assistant/message', { ...step, message, usage }, { sourceEventSeqs })
  }

  #call(step: JsonObject, callId: string, { name, input, output, error, subCalls = [] }: CallScript): void {
    const call = this.event('tool/call', { ...step, callId, name, arguments: JSON.stringify(input) })
    const [start, settle] = dispatchTypes(this.#version)
    for (const [index, sub] of subCalls.entries()) {
      const ids = { rootCallId: callId, parentCallId: callId, subCallId: `${callId}:ptc:${index + 1}` }
      this.event(start, { ...ids, name: sub.name, arguments: { ...sub.input } })
      this.event(settle, {
        ...ids,
        name: sub.name,
        arguments: sub.input,
        isError: false,
        content: [textBlock(sub.output)],
      })
    }
    this.#pause(30, 3000)
    this.#tokens += estimateTokens(output)
    const result = { toolCallId: callId, content: [textBlock(output)], isError: error !== undefined }
    const body =
      this.#version >= 4 ? { role: 'tool', ...result } : { role: 'user', content: [{ type: 'tool-result', ...result }] }
    const message = { id: this.#random.uuid(), source: { kind: 'tool', callId }, ...body }
    this.event('tool/result', { ...step, message, ...(error && { error: { ...error } }) }, { sourceEventSeqs: [call] })
  }

  #push(row: JsonObject): void {
    this.#batches.at(-1)!.push(row)
    this.#seq += widthOf(row, this.#version)
  }

  #tick(ms: number): number {
    return (this.#time += ms)
  }

  /** DSH flushes whenever it has to wait. */
  #pause(lowMs: number, highMs: number): void {
    this.#batches.push([])
    this.#tick(this.#random.between(lowMs, highMs))
  }
}
