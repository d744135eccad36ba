import { releasedV0SessionFormatCodec } from '@deepseek-ai/dsh-session-format-v0-to-v1'
import { asObject, isCount, isText, type JsonObject } from '#shared/json.ts'
import { isPacked } from '../../log/events.ts'
import { encodeLike, expandSources } from '../../log/references.ts'
import { CHUNK_KINDS, isSoundPackedRow } from '../../log/stream.ts'
import { dropExtraBlockMembers } from '../payload/content.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { evidenceOf, UNKNOWN } from '../common/evidence.ts'
import { hasLegalBlock, mendedChunk, mendedRun, StreamPosition } from '../payload/stream-record.ts'
import {
  CHUNK_TYPES,
  placeOf,
  type Check,
  type Event,
  type Fault,
  type Mend,
  type Rule,
  type RuleFactory,
} from '../rule.ts'

const CHUNK = ['data', 'chunk']

function isSoundChunk(chunk: JsonObject): boolean {
  const { type, index, name } = chunk
  if (type === 'text-delta' || type === 'reasoning-delta') return isCount(index) && typeof chunk.text === 'string'
  if (type !== 'tool-call-delta') return CHUNK_KINDS.has(type) && hasLegalBlock(chunk, 0)
  const named = name === undefined || typeof name === 'string'
  return isCount(index) && named && typeof chunk.id === 'string' && typeof chunk.argumentsDelta === 'string'
}

function decoderWords({ value, ref }: Event): string | undefined {
  const header = { type: 'session', version: 0, id: '', createdAt: 0, delegationDepth: 0 }
  const discard = (): undefined => undefined
  try {
    releasedV0SessionFormatCodec
      .createDecoder(header, 'strict')
      .decodeRow(value, { emitEvent: discard, emitRun: discard })
    return undefined
  } catch (error) {
    return (error as Error).message.replace('row 0', `row ${ref.origin}`)
  }
}

function mendPacked(check: Check, event: Event, position: StreamPosition): void {
  const { type, value, data } = event
  const { time0, ...run } = mendedRun(type, { ...data, time0: value.time0 }, position, evidenceOf(check).time)
  const turn = isCount(data.turn) ? data.turn : check.state.turn
  const step = isCount(data.step) ? data.step : check.state.step
  const blankId = type === 'tool-call-chunks' && data.id === ''
  const fault: Fault = {
    code: blankId ? 'tool-call-id-empty' : 'stream-chunk-invalid',
    refusal: 'deferred',
    risk: 'low',
    dshSays: decoderWords(event),
    spreads: true,
  }
  reportEdits(check, fault, editsBetween(value, { type, seq0: value.seq0, time0, data: { turn, step, ...run } }, []))
}

/** A gateway's blank id or name overwrites the real one, which the block's first delta still has. */
function mendBlankCall(check: Check, { data, ref }: Event, position: StreamPosition): void {
  const block = asObject(asObject(data.chunk).block)
  if (block.type !== 'tool-call' || (block.id !== '' && block.name !== '')) return
  const id = [block.id, position.callId].find(isText) ?? `call-${ref.seq}`
  const name = [block.name, position.toolName].find(isText) ?? UNKNOWN
  const dshSays = `${block.id === '' ? 'id' : 'name'} must be a non-empty string`
  const fault: Fault = { code: 'tool-call-id-empty', refusal: 'when-read', risk: 'low', dshSays }
  reportEdits(check, fault, editsBetween(block, { ...block, id, name }, [...CHUNK, 'block']))
}

function migrationWords({ type }: JsonObject): string {
  if (!CHUNK_KINDS.has(type)) return 'unreachable variant in AssistantStreamAccumulator.push'
  if (type === 'block-start') return 'cannot safely transform unclassified message content kind'
  return type === 'block-end' ? 'invalid message content kind' : 'must be a string'
}

/** Returns the repair if it removes the row. */
function mendSingle(check: Check, event: Event, position: StreamPosition): Mend | undefined {
  dropExtraBlockMembers(check, asObject(event.data.chunk).block, [...CHUNK, 'block'])
  mendBlankCall(check, event, position)
  const { chunk } = event.data
  const mended = mendedChunk(asObject(chunk), position, check.version)
  const dshSays = migrationWords(asObject(chunk))
  const fault: Fault = { code: 'stream-chunk-invalid', refusal: 'when-read', risk: 'low', dshSays, spreads: true }
  if (!mended) return check.report({ ...fault, path: CHUNK, params: { field: CHUNK.join('.') } }).remove()
  reportEdits(check, fault, editsBetween(chunk, mended, CHUNK))
  return undefined
}

/** The message stops citing the chunks that were removed, as part of the same repair. */
function uncite(check: Check, { value }: Event, removed: Map<number, Mend>): void {
  const [mend] = removed.values()
  const cited = expandSources(mend && value.sourceEventSeqs)
  const kept = cited.filter((seq) => !removed.has(seq))
  if (mend && kept.length < cited.length)
    check.extend(mend).set(['sourceEventSeqs'], encodeLike(value.sourceEventSeqs, kept))
  removed.clear()
}

/** The rows in which v0 and v1 store an answer as it is streamed. */
export const chunkRows: RuleFactory = (check): Rule | undefined => {
  if (check.version > 1) return undefined
  const position = new StreamPosition()
  const removed = new Map<number, Mend>()
  return {
    types: [...CHUNK_TYPES, 'assistant/message'],
    inspect(event): void {
      if (event.outline) return
      if (event.type === 'assistant/message') uncite(check, event, removed)
      else if (!isPacked(event.type)) {
        const removal = isSoundChunk(asObject(event.data.chunk)) ? undefined : mendSingle(check, event, position)
        if (removal) removed.set(event.ref.seq, removal)
      } else if (!isSoundPackedRow(event.value)) mendPacked(check, event, position)
      else if (event.data.name === '') {
        const fault: Fault = { code: 'tool-call-id-empty', refusal: 'when-read', risk: 'low' }
        reportField(check, { ...fault, dshSays: 'has an invalid embedded stream' }, ['data', 'name'], undefined)
      }
    },
    fold: (event) => position.advance(isPacked(event.type) ? placeOf(event) : asObject(event.data.chunk)),
  }
}
