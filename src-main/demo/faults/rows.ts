import { asArray, asObject, setAt, valueAt, type JsonObject } from '#shared/json.ts'
import { dispatchTypes, messageOf, resultPath, seqOf, textBlock } from '../../log/events.ts'
import { generateSession, type GeneratedSession } from '../generate.ts'

/** Damages a generated session of at least three turns, in place. */
export type RowFault = (session: GeneratedSession) => void

const ofType = ({ rows }: GeneratedSession, type: string): JsonObject[] => rows.filter((row) => row.type === type)

const inTurn = (session: GeneratedSession, type: string, turn: number): JsonObject[] =>
  ofType(session, type).filter((row) => asObject(row.data).turn === turn)

/** Puts another event in a row's place, which spares renumbering the rest. */
function overwrite(row: JsonObject, type = 'todo/write', data: JsonObject = { todos: [] }): void {
  delete row.surfaceOp
  delete row.sourceEventSeqs
  Object.assign(row, { type, data })
}

function replaceEverywhere({ rows }: GeneratedSession, from: string, to: string): void {
  for (const row of rows) row.data = JSON.parse(JSON.stringify(row.data).replaceAll(from, to)) as JsonObject
}

function insertBatch(session: GeneratedSession, index: number, batch: JsonObject[]): void {
  session.batches.splice(index, 0, batch)
  session.rows = session.batches.flat()
}

const batchOf = ({ batches }: GeneratedSession, row: JsonObject): number =>
  batches.findIndex((batch) => batch.includes(row))

export const dropMessageId: RowFault = (session) => {
  const prompt = ofType(session, 'user/message').at(-1)!
  setAt(prompt, ['data', 'id'], undefined)
}

export const addPluginEvent: RowFault = (session) =>
  overwrite(ofType(session, 'permission/preset')[0]!, 'word-count/state', { words: 412 })

/** v4 only: the form that plugins written for v3 still use. */
export const useRetiredPluginSource: RowFault = (session) =>
  setAt(ofType(session, 'user/message')[1]!, ['data', 'source'], { kind: 'plugin', plugin: 'quick-prompts' })

export const nullTurnEndReason: RowFault = (session) =>
  setAt(inTurn(session, 'turn/end', 1)[0]!, ['data', 'reason'], null)

/** A second process takes the session for crashed and closes its turn, while the first writes on. */
export const collideClosers: RowFault = (session) => {
  const result = inTurn(session, 'tool/result', 2).at(-1)!
  const seq = seqOf(result, session.header.version)!
  const { turn, step } = asObject(result.data)
  const callId = asObject(messageOf(result).source).callId as string
  const closer = structuredClone(result)
  const body = resultPath(session.header.version)
  setAt(closer, ['data', 'message', 'id'], `interrupted-tool-result-${callId}-${seq}`)
  setAt(closer, [...body, 'content'], [textBlock('The tool call was interrupted. Its outcome is unknown.')])
  setAt(closer, [...body, 'isError'], true)
  setAt(closer, ['data', 'error'], { name: 'ToolOutcomeUnknownError', code: 'TOOL_OUTCOME_UNKNOWN' })
  insertBatch(session, batchOf(session, result), [
    closer,
    { type: 'step/end', seq: seq + 1, time: result.time, data: { turn, step } },
    { type: 'turn/end', seq: seq + 2, time: result.time, data: { turn, reason: { kind: 'interrupted' } } },
  ])
}

export const repeatBatch: RowFault = (session) => {
  const index = batchOf(session, inTurn(session, 'tool/result', 1)[0]!)
  insertBatch(session, index + 1, structuredClone(session.batches[index]!))
}

/** A second DSH carries on from before the last turn, with the same seqs. For v2 and later, without extras. */
export const forkLastTurn: RowFault = (session) => {
  const starts = ofType(session, 'turn/start')
  const { version, createdAt } = session.header
  const rival = generateSession({ seed: 0, version, createdAt, turns: starts.length })
  const branch = rival.batches.slice(batchOf(session, starts.at(-1)!)).flat()
  const { time } = session.rows.at(-1)!
  insertBatch(
    session,
    session.batches.length,
    branch.map((row) => ({ ...row, time })),
  )
}

/** Legal, and what a tool that merges frames leaves: all but the first and the last turn in one frame. */
export const mergeMiddleTurns: RowFault = (session) => {
  const starts = ofType(session, 'turn/start').map((row) => batchOf(session, row))
  const first = starts[1]!
  insertBatch(session, first, session.batches.splice(first, starts.at(-1)! - first).flat())
}

export const citeFromUserTitle: RowFault = (session) =>
  setAt(ofType(session, 'session/title')[0]!, ['data', 'source'], { kind: 'user' })

/** Needs a compaction. */
export const skipShadowedSeq: RowFault = (session) =>
  setAt(ofType(session, 'compaction/summary')[0]!, ['data', 'shadowedSeqs', 2], undefined)

export const loseToolResult: RowFault = (session) => overwrite(inTurn(session, 'tool/result', 2).at(-1)!)

export const shareCallId: RowFault = (session) => {
  const [first, second] = inTurn(session, 'tool/call', 2).map((row) => asObject(row.data).callId as string)
  replaceEverywhere(session, second!, first!)
}

export const loseTurnEnd: RowFault = (session) => overwrite(inTurn(session, 'turn/end', 2)[0]!)

/** Needs sub-calls. */
export const shareSubCallId: RowFault = (session) => {
  const starts = ofType(session, dispatchTypes(session.header.version)[0])
  const [first, second] = starts.map((row) => asObject(row.data).subCallId as string)
  replaceEverywhere(session, second!, first!)
}

/** Needs a subagent. */
export const useOldDescriptor: RowFault = (session) =>
  setAt(ofType(session, 'subagent/descriptor')[0]!, ['data', 'version'], 2)

export const addPresetOrigin: RowFault = (session) =>
  setAt(ofType(session, 'permission/preset')[0]!, ['data', 'origin'], 'default')

export const useRetiredSourceKind: RowFault = (session) =>
  setAt(ofType(session, 'user/message')[1]!, ['data', 'source'], { kind: 'at-file-mention' })

/** Tool output that was cut off in the middle of an emoji. */
export const cutSurrogatePair: RowFault = (session) => {
  const result = ofType(session, 'tool/result').at(-1)!
  const block = asObject(asArray(valueAt(result, [...resultPath(session.header.version), 'content']))[0])
  block.text = `${block.text as string} \ud83d`
}

/** Ends the log while its last tool call is still running, which is legal. */
export const stopInLastCall: RowFault = (session) => {
  session.batches.length = batchOf(session, ofType(session, 'tool/call').at(-1)!) + 1
  session.rows = session.batches.flat()
}
