import { asArray, asObject, type Json } from '#shared/json.ts'
import { assembleStream, differingPart, isStreamRecord } from '../../log/stream.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { readableText } from './blocks.ts'
import { editsBetween, reportEdits, reportField } from '../common/edits.ts'
import { hasLegalBlock, mendedRecord, StreamPosition } from './stream-record.ts'

const STREAM = ['data', 'stream']

function isBlankCall(record: Json): boolean {
  const { type, id, name } = asObject(asObject(asObject(record).chunk).block ?? record)
  return (type === 'tool-call' || type === 'tool-call-chunks') && (id === '' || name === '')
}

function mendRecords(check: Check, event: Event, records: Json[]): void {
  const { version } = check
  const isSound = (record: Json): boolean =>
    (version === 4 || isStreamRecord(record)) && hasLegalBlock(asObject(asObject(record).chunk), version)
  if (records.every(isSound)) return
  const position = new StreamPosition()
  const mended = records.flatMap((record) => {
    const sound = isSound(record) ? record : mendedRecord(record, position, event.value.time as number, version)
    if (sound === undefined) return []
    position.advance(asObject(asObject(sound).chunk ?? sound))
    return [sound]
  })
  const fault: Fault = {
    code: records.every((record) => isSound(record) || isBlankCall(record))
      ? 'tool-call-id-empty'
      : 'stream-chunk-invalid',
    refusal: version === 4 ? 'always' : 'when-read',
    risk: 'low',
    dshSays: 'has an invalid embedded stream',
    spreads: true,
  }
  reportEdits(check, fault, editsBetween(records, mended, STREAM))
}

/** From v2 on, an answer or a failed attempt holds the records of its own stream. */
export const streamRecords: RuleFactory = (check): Rule | undefined => {
  if (check.version < 2) return undefined
  return {
    types: ['assistant/message', 'assistant/attempt'],
    inspect(event): void {
      const { stream } = event.data
      if (Array.isArray(stream)) mendRecords(check, event, stream)
      else {
        const fault: Fault = { code: 'settlement-fields-invalid', refusal: 'when-read', risk: 'low' }
        reportField(check, { ...fault, dshSays: 'has invalid settlement fields' }, STREAM, [])
      }
    },
  }
}

/**
 * On resume DSH rebuilds each answer of a v2 or v3 log from its stream. The message is what the model saw, so it
 * stays; an empty stream is legal and is not compared.
 */
export const streamAgreement: RuleFactory = (check): Rule | undefined => {
  if (check.version !== 2 && check.version !== 3) return undefined
  return {
    types: ['assistant/message'],
    inspect(event): void {
      const records = asArray(event.data.stream)
      if (records.length === 0) return
      const streamed = assembleStream(records, event.data.interrupted === true)
      const part = streamed ? differingPart(event.data, streamed) : 'content'
      if (!part) return
      const dshSays = `${part} disagrees with its embedded stream`
      const fault: Fault = { code: 'stream-disagrees', refusal: 'when-read', risk: 'low', dshSays }
      const kept = readableText(asObject(event.data.message).content)
      const redundant = readableText(streamed?.content).every((text) => kept.some((piece) => piece.includes(text)))
      const edits = [undefined, []].map((value) => ({ path: STREAM, value }))
      reportEdits(check, { ...fault, risk: redundant ? 'low' : 'medium' }, edits)
    },
  }
}
