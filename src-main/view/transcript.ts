import { asArray, asObject, isCount, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import type {
  TranscriptDamage,
  TranscriptItem,
  TranscriptMessage,
  TranscriptNotice,
  TranscriptScope,
} from '#shared/transcript.ts'
import { ANY_FORMAT, isChunk, seqOf, widthOf } from '../log/events.ts'
import type { Log, Row } from '../log/log.ts'
import { assembleStream, isStreamRecord, recordOfChunkRow } from '../log/stream.ts'
import { blocksOf, isMessageType, locate, messageIn, textOf } from './message.ts'
import { Recent } from './recent.ts'
import { Surface } from './surface.ts'

/** Events after which the chunks before them can no longer become a message. */
const ENDS_ATTEMPT = new Set<unknown>(['step/start', 'step/end', 'turn/start', 'turn/end', 'llm/retry', 'tool/result'])

const sameStep = (a: JsonObject, b: JsonObject): boolean =>
  asObject(a.data).turn === asObject(b.data).turn && asObject(a.data).step === asObject(b.data).step

function noticeIn(event: JsonObject): Pick<TranscriptNotice, 'notice' | 'text'> | undefined {
  const data = asObject(event.data)
  if (event.type === 'llm/retry') return { notice: 'retry', text: textOf(asObject(data.failure).message) }
  if (event.type === 'command/run')
    return { notice: 'command', text: `/${textOf(data.name)} ${textOf(data.args).trim()}`.trim() }
  if (event.type !== 'turn/end') return undefined
  const reason = asObject(data.reason)
  if (reason.kind === 'completed' || reason.kind === undefined) return undefined
  if (reason.kind !== 'error') return { notice: 'turn-stopped', text: textOf(reason.kind) }
  return { notice: 'turn-failed', text: textOf(asObject(reason.error ?? reason.failure ?? reason).message) }
}

/** Turns the rows of a log of any format into what a person reads, past any damage. */
export class TranscriptFold {
  /** Complete after the last row. */
  readonly surface = new Surface()
  readonly #emit: (item: TranscriptItem) => void
  readonly #toolNames = new Recent<string>()
  #row = -1
  #turn = 0
  #nextSeq: number | undefined = 0
  #unread = false
  #prompt = ''
  #chunks: JsonObject[] = []
  #chunksRow = 0

  constructor(emit: (item: TranscriptItem) => void) {
    this.#emit = emit
  }

  push({ value, raw, tail }: Row): void {
    this.#row++
    if (tail === 'hidden' && !this.#unread) {
      this.#unread = true
      this.#damage(asObject(value), 'unread', 0)
    }
    if (!isObject(value)) {
      const text = raw?.toString() ?? textOf(value)
      if (text.trim() === '') return
      this.#nextSeq = undefined
      return this.#damage({}, 'unreadable', 1, text)
    }
    const seq = seqOf(value, ANY_FORMAT)
    const jump = seq === undefined || this.#nextSeq === undefined ? 0 : seq - this.#nextSeq
    // What was streamed before a break stands before it, unless its own step carries on.
    if (jump !== 0 && this.#chunks[0] && !sameStep(this.#chunks[0], value)) this.flush()
    if (jump !== 0) this.#damage(value, jump > 0 ? 'gap' : 'rewind', Math.abs(jump))
    this.#nextSeq = seq === undefined ? undefined : seq + widthOf(value, ANY_FORMAT)
    if (isChunk(value.type)) this.#chunk(value)
    else this.#event(value)
  }

  /** Gives out the chunks that still wait for their message. Call it after the last row. */
  flush(): void {
    const chunks = this.#chunks
    this.#chunks = []
    if (chunks[0]) this.#unfinished(chunks[0], this.#chunksRow, chunks.map(recordOfChunkRow))
  }

  #chunk(event: JsonObject): void {
    const last = this.#chunks.at(-1)
    if (last && (!sameStep(last, event) || asObject(asObject(last.data).chunk).type === 'finish')) this.flush()
    if (this.#chunks.length === 0) this.#chunksRow = this.#row
    this.#chunks.push(event)
  }

  #event(event: JsonObject): void {
    const { type } = event
    const data = asObject(event.data)
    if (type === 'assistant/message' && this.#chunks[0] && sameStep(this.#chunks[0], event)) this.#chunks = []
    if (ENDS_ATTEMPT.has(type) || isMessageType(type)) this.flush()
    if (type === 'turn/start') this.#turn = isCount(data.turn) ? data.turn : this.#turn + 1
    else if (type === 'tool/call') this.#toolNames.set(textOf(data.callId), textOf(data.name))
    else if (type === 'assistant/attempt') this.#unfinished(event, this.#row, asArray(data.stream))
    else if (type === 'request/header') this.#systemPrompt(event)
    else if (isMessageType(type)) this.#message(event)
    const notice = noticeIn(event)
    if (notice) this.#emit({ kind: 'notice', ...locate(event, this.#row, this.#turn), ...notice })
  }

  #message(event: JsonObject): void {
    const message = messageIn(event, this.#row, this.#turn)
    for (const block of message.blocks) if (block.type === 'tool-call') this.#toolNames.set(block.callId, block.name)
    if (message.callId !== undefined) message.author = this.#toolNames.get(message.callId)
    this.surface.add(event, this.#row)
    this.#emit(message)
  }

  #systemPrompt(event: JsonObject): void {
    const { system } = asObject(asObject(event.data).header)
    if (!isText(system) || system === this.#prompt) return
    this.#prompt = system
    this.surface.setPrompt(this.#row)
    this.#emit({ kind: 'message', ...locate(event, this.#row, this.#turn), role: 'system', blocks: blocksOf(system) })
  }

  #unfinished(event: JsonObject, row: number, stream: Json[]): void {
    const records = stream.filter(isStreamRecord)
    const blocks = blocksOf((assembleStream(records, false) ?? assembleStream(records, true))?.content)
    if (blocks.length === 0) return
    this.#emit({ kind: 'message', ...locate(event, row, this.#turn), role: 'assistant', state: 'unfinished', blocks })
  }

  #damage(event: JsonObject, damage: TranscriptDamage['damage'], count: number, text = ''): void {
    this.#emit({ kind: 'damage', ...locate(event, this.#row, this.#turn), damage, count, text })
  }
}

async function* everything(log: Pick<Log, 'rows'>): AsyncGenerator<TranscriptItem> {
  const items: TranscriptItem[] = []
  const fold = new TranscriptFold((item) => items.push(item))
  for await (const rows of log.rows()) {
    for (const row of rows) fold.push(row)
    yield* items.splice(0)
  }
  fold.flush()
  yield* items
}

/** Reads twice. A replacement is seen earlier than it is written, so the first reading keeps those. */
async function* modelView(log: Pick<Log, 'rows'>): AsyncGenerator<TranscriptItem> {
  const early = new Map<number, TranscriptMessage>()
  const fold = new TranscriptFold((item) => {
    if (item.kind === 'message' && (item.replaces || item.role === 'system')) early.set(item.row, item)
  })
  for await (const rows of log.rows()) for (const row of rows) fold.push(row)
  const order = fold.surface.order()
  let next = 0
  function* due(): Generator<TranscriptMessage> {
    while (early.has(order[next]!)) yield early.get(order[next++]!)!
  }
  yield* due()
  for await (const item of everything(log)) {
    if (item.kind !== 'message' || item.row !== order[next]) continue
    next++
    yield item
    yield* due()
  }
}

/** Streams a log's transcript: `all` in the order it was written, `model` as the next request would carry it. */
export const readTranscript = (
  log: Pick<Log, 'rows'>,
  scope: TranscriptScope = 'all',
): AsyncGenerator<TranscriptItem> => (scope === 'all' ? everything(log) : modelView(log))
