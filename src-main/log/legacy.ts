import { asObject, isCount, isObject, isText, toText, type Json, type JsonObject } from '#shared/json.ts'
import { messageOf } from './events.ts'

const hasOnly = (value: JsonObject, ...allowed: string[]): boolean =>
  Object.keys(value).every((key) => allowed.includes(key))

const retryChain = ({ turn, step, provider, policyKey }: JsonObject): string =>
  JSON.stringify([turn, step, provider, policyKey])

function modernReason(reason: JsonObject): JsonObject | undefined {
  const { kind, step, failure, message, code = 'UNKNOWN' } = reason
  if ((kind === 'aborted' || kind === 'disposed') && hasOnly(reason, 'kind')) {
    return { kind: 'aborted', reason: { kind: kind === 'aborted' ? 'legacy' : kind } }
  }
  if (kind !== 'error' || !isCount(step)) return undefined
  if (failure !== undefined) return hasOnly(reason, 'kind', 'step', 'failure') ? { kind, error: failure } : undefined
  const wellFormed = message !== undefined && hasOnly(reason, 'kind', 'step', 'message', 'code')
  return wellFormed ? { kind, error: { message, code } } : undefined
}

/**
 * Reads the shapes of DSH's earliest builds as its v0 migration does. A malformed one is left as it is, and then fails
 * the checks for modern rows, as it does in DSH.
 */
export class LegacyReader {
  static readonly types = [
    ...['start', 'summary', 'end', 'prune'].flatMap((part) => [`compact/${part}`, `compaction/${part}`]),
    ...['turn/start', 'turn/end', 'request/header', 'llm/retry', 'session/end-seed'],
    ...['steering/message', 'user/message', 'assistant/message', 'tool/result'],
  ]

  readonly #sessionId: string
  readonly #retryIds = new Map<string, Json | undefined>()
  readonly #resultIds = new Map<Json | undefined, Json | undefined>()
  #compactionId: Json | undefined

  constructor(sessionId: string) {
    this.#sessionId = sessionId
  }

  /** The row in its modern shape; undefined when it has that already. */
  modernise(row: JsonObject): JsonObject | undefined {
    const stored = row.type as string
    if (!isObject(row.data)) return undefined
    if (stored === 'steering/message') {
      const data = this.#steering(row.data, row)
      return data && { ...row, type: 'user/message', data }
    }
    const type = stored.replace(/^compact\//, 'compaction/')
    const data = this.#modernData(type, row.data, row)
    return data || type !== stored ? { ...row, type, data: data ?? row.data } : undefined
  }

  /** Takes in a row in its modern shape, for the ids that later legacy rows inherit. */
  note(row: JsonObject): void {
    const data = asObject(row.data)
    if (row.type === 'tool/result') this.#resultIds.set(row.seq, messageOf(row).id)
    else if (row.type === 'llm/retry') this.#retryIds.set(retryChain(data), data.retryId)
    else if (row.type === 'compaction/start') this.#compactionId = data.compactionId
    else if (row.type === 'compaction/end' || row.type === 'session/end-seed') this.#compactionId = undefined
  }

  #newId(kind: string, row: JsonObject): string {
    return `legacy-${kind}:${this.#sessionId}:${toText(row.seq)}`
  }

  #steering(data: JsonObject, row: JsonObject): JsonObject | undefined {
    const { turn, message, content, source } = data
    if (!isCount(turn)) return undefined
    if (isObject(message) && hasOnly(data, 'turn', 'message')) return this.#userMessage(message, row) ?? message
    return hasOnly(data, 'turn', 'content', 'source') ? this.#userMessage({ content, source }, row) : undefined
  }

  #userMessage(data: JsonObject, row: JsonObject): JsonObject | undefined {
    const source = asObject(data.source)
    const compactionId = this.#compactionId
    const isCheckpoint = source.kind === 'plugin' && source.plugin === 'compact'
    const owned =
      isCheckpoint && compactionId !== undefined && source.compactionId === undefined
        ? { ...data, source: { ...source, compactionId } }
        : undefined
    const anonymous = data.id === undefined && data.role === undefined && data.message === undefined
    if (!anonymous || data.content === undefined || data.source === undefined) return owned
    return { ...(owned ?? data), id: this.#newId('message', row), role: 'user' }
  }

  #assistantMessage(data: JsonObject, row: JsonObject): JsonObject | undefined {
    if (data.message !== undefined) return undefined
    const { content, provenance, ...rest } = data
    if (content === undefined || !isObject(provenance)) return undefined
    const source = { ...provenance, kind: 'model' }
    return { ...rest, message: { id: this.#newId('message', row), role: 'assistant', content, source } }
  }

  #toolResult(data: JsonObject, row: JsonObject): JsonObject | undefined {
    if (data.message !== undefined) return undefined
    const { callId, content, isError, ...rest } = data
    if (typeof callId !== 'string' || typeof isError !== 'boolean' || content === undefined) return undefined
    const { op, start } = asObject(row.surfaceOp)
    const id = op === 'replace' ? this.#resultIds.get(start) : this.#newId('message', row)
    if (id === undefined) return undefined
    const wrapper = { type: 'tool-result', toolCallId: callId, content, isError }
    return { ...rest, message: { id, role: 'user', content: [wrapper], source: { kind: 'tool', callId } } }
  }

  #modernData(type: string, data: JsonObject, row: JsonObject): JsonObject | undefined {
    switch (type) {
      case 'user/message':
        return this.#userMessage(data, row)
      case 'assistant/message':
        return this.#assistantMessage(data, row)
      case 'tool/result':
        return this.#toolResult(data, row)
      case 'turn/start': {
        const { trigger, ...rest } = data
        return isText(asObject(trigger).kind) ? rest : undefined
      }
      case 'turn/end': {
        const reason = modernReason(asObject(data.reason))
        return reason && { ...data, reason }
      }
      case 'request/header': {
        const { messagePrefix, ...header } = asObject(data.header)
        return Array.isArray(messagePrefix) ? { ...data, header } : undefined
      }
      case 'llm/retry':
        if (data.retryId !== undefined) return undefined
        return { ...data, retryId: this.#retryIds.get(retryChain(data)) ?? this.#newId('retry', row) }
      case 'compaction/start':
        return data.compactionId === undefined ? { ...data, compactionId: this.#newId('compaction', row) } : undefined
      case 'compaction/summary':
      case 'compaction/end':
        if (data.compactionId !== undefined || this.#compactionId === undefined) return undefined
        return { ...data, compactionId: this.#compactionId }
      default:
        return undefined
    }
  }
}
