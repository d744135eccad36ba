import { asArray, asObject, type Json, type JsonObject } from '#shared/json.ts'
import { isChunk, messageOf } from '../../log/events.ts'
import { encodeLike, expandSources } from '../../log/references.ts'
import { assembleRecords, differingPart, recordOfChunkRow, type Assembled } from '../../log/stream.ts'
import { refused } from '../refusals.ts'
import { CHUNK_TYPES, placeOf, type Check, type Event, type Mend, type RuleFactory } from '../rule.ts'
import type { Attempt } from '../state.ts'
import { assistantRow } from '../common/placeholders.ts'

const SETTLING = ['step/end', 'turn/end', 'llm/retry', 'llm/retry-started']
const SOURCES = ['sourceEventSeqs']

const isFinish = (event: Event): boolean =>
  event.type === 'assistant/chunk' && asObject(event.data.chunk).type === 'finish'
const sameStep = (a: { turn?: Json; step?: Json }, b: { turn?: Json; step?: Json }): boolean =>
  a.turn === b.turn && a.step === b.step

/** The envelope rules have made every one of its rows sound. */
export function assembleAttempt({ chunks }: Attempt, interrupted: boolean): Assembled | undefined {
  const whole = (at: number): JsonObject => recordOfChunkRow(chunks[at]!.value)
  return assembleRecords(
    chunks.map(({ outline }, at) => outline ?? whole(at)),
    interrupted,
    whole,
  )
}

/** The pending attempt, if this message is in its step. */
export const attemptOf = ({ state: { attempt } }: Check, event: Event): Attempt | undefined =>
  attempt && sameStep(attempt, placeOf(event)) ? attempt : undefined

/** In v0 and v1, the chunk rows that a message claims. */
export const citedChunks = (check: Check, event: Event): Event[] =>
  asArray(event.value.sourceEventSeqs).length > 0 ? (attemptOf(check, event)?.chunks ?? []) : []

/** The records that DSH compares a message with: those of its chunk rows, or from v2 its own. */
export const streamOf = (check: Check, event: Event): Json[] =>
  check.version < 2 ? citedChunks(check, event).map(({ value }) => recordOfChunkRow(value)) : asArray(event.data.stream)

function seqsOf({ chunks }: Attempt): number[] {
  const seqs: number[] = []
  for (const { ref, width } of chunks) for (let offset = 0; offset < width; offset++) seqs.push(ref.seq + offset)
  return seqs
}

/** Whether a list names exactly the attempt's chunks, in order. */
function citesExactly(sources: Json[], { chunks }: Attempt): boolean {
  const cited = sources.some(Array.isArray) ? expandSources(sources) : sources
  let at = 0
  for (const { ref, width } of chunks) {
    for (let seq = ref.seq; seq < ref.seq + width; seq++) if (cited[at++] !== seq) return false
  }
  return at === cited.length
}

/** DSH places an attempt at its last chunk or its message, so a chunk may come before its step starts. */
export function reachesItsStep(check: Check, chunk: Event): boolean {
  let opened = false as boolean
  let finished = isFinish(chunk)
  const decisive = check.ahead((next) => {
    if (next.type === 'step/start') opened = sameStep(next.data, chunk.data)
    // Migration ends a turn that is still open here, and that settles the attempt.
    if (next.type === 'turn/start' && check.state.turn) return true
    if (!isChunk(next.type)) return next.type === 'assistant/message' || SETTLING.includes(next.type)
    if (opened || finished || !sameStep(next.data, chunk.data)) return true
    finished = isFinish(next)
    return false
  })
  if (!opened || !decisive || !sameStep(decisive.data, chunk.data)) return false
  if (isChunk(decisive.type)) return !finished
  return decisive.type === 'assistant/message' && asArray(decisive.value.sourceEventSeqs).length > 0
}

/** Inserts the message that the pending chunks add up to. */
export function restoreMessage(check: Check, mend: Mend, attempt: Attempt, assembled: Assembled): void {
  const { content, usage, replayState } = structuredClone(assembled)
  const row = assistantRow(check, `chunks-${attempt.chunks[0]!.ref.origin}`, content)
  if (usage !== undefined) asObject(row.data).usage = usage
  if (replayState !== undefined) asObject(messageOf(row).source).replayState = replayState
  mend.insert({ ...row, sourceEventSeqs: seqsOf(attempt) })
}

/** In v0 and v1 a message cites exactly the chunks that streamed it. */
export const attemptProvenance: RuleFactory = (check) => {
  if (check.version >= 2) return undefined

  function inspectMessage(event: Event): void {
    const attempt = attemptOf(check, event)
    const sources = event.value.sourceEventSeqs
    if (check.state.attempt && !attempt) return
    if (Array.isArray(sources) ? sources.length === 0 || (attempt && citesExactly(sources, attempt)) : !attempt) return
    const problem = sources
      ? 'chunk references are not one complete ordered attempt'
      : 'does not cite its complete v1 chunk attempt'
    const mend = check.report(
      refused('chunk-provenance-invalid', 'low', `assistant/message ${event.ref.seq} ${problem}`, SOURCES),
    )
    if (!attempt) mend.set(SOURCES, [])
    else mend.set(SOURCES, encodeLike(sources, seqsOf(attempt)))
  }

  /** An answer that streamed to its end, and whose message then went with a lost frame. */
  function restoreAfterGap(): void {
    const { attempt, step } = check.state
    if (!check.gap || !step || !attempt?.finished) return
    const { kind } = asObject(asObject(attempt.chunks.at(-1)!.data.chunk).reason)
    const assembled = kind === 'error' || kind === 'aborted' ? undefined : assembleAttempt(attempt, false)
    if (assembled)
      restoreMessage(check, check.report({ code: 'message-content-lost', risk: 'medium' }), attempt, assembled)
  }

  return {
    types: ['assistant/message', 'step/end'],
    inspect: (event) => (event.type === 'step/end' ? restoreAfterGap() : inspectMessage(event)),
  }
}

/** On resume DSH replays the chunks and compares them with the message. This runs last, on the message as mended. */
export const attemptAgreement: RuleFactory = (check) => {
  if (check.version >= 2) return undefined
  const { state } = check

  function disagreement(event: Event, attempt: Attempt): string | undefined {
    const assembled = assembleAttempt(attempt, event.data.interrupted === true)
    if (!assembled) return 'has an invalid embedded stream'
    const part = differingPart(event.data, assembled)
    return part && `${part} disagrees with its embedded stream`
  }

  return {
    types: [...CHUNK_TYPES, ...SETTLING, 'assistant/message'],
    inspect(event): void {
      if (event.type !== 'assistant/message') return
      const attempt = attemptOf(check, event)
      const cites = asArray(event.value.sourceEventSeqs).length > 0
      const problem = attempt && cites ? disagreement(event, attempt) : undefined
      if (!problem) return
      const fault = refused('chunk-stream-mismatch', 'low', `assistant/message ${problem}`, SOURCES)
      // Citing nothing leaves both as they are: the chunks become an attempt of their own.
      check.report({ ...fault, follows: event.editedBy?.findingId }).set(SOURCES, [])
    },
    fold(event): void {
      if (!isChunk(event.type)) return void (state.attempt = undefined)
      const place = placeOf(event)
      if (!state.attempt || state.attempt.finished || !sameStep(state.attempt, place)) {
        state.attempt = { turn: place.turn, step: place.step, chunks: [], finished: false }
      }
      state.attempt.chunks.push(event)
      state.attempt.finished = isFinish(event)
    },
  }
}
