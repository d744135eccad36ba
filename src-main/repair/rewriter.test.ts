import { expect, test } from 'vitest'
import { END } from '../log/edits.ts'
import { rewrite } from './rewriter.ts'
import { logOf } from './testing.ts'

const event = (seq, type, data = {}, rest = {}) => ({ type, seq, time: 1, data, ...rest })
const insert = (before, index = -2, value = { type: 'new', data: {} }) => ({
  finding: 'f',
  kind: 'insert',
  index,
  before,
  value,
})

async function rewritten(version, rows, edits) {
  const log = await rewrite(logOf({ version, createdAt: 1 }, rows), edits)
  return (await Array.fromAsync(log.rows())).flat()
}

test('every kind of reference follows an insertion, and other numbers do not', async () => {
  const rows = [
    event(0, 'a'),
    event(1, 'b'),
    event(2, 'c'),
    event(3, 'user/message', {}, { sourceEventSeqs: [[0, 2]], surfaceOp: { op: 'replace', startSeq: 2, endSeq: 0 } }),
    event(4, 'compaction/prune', { shadowedRange: { start: 0, end: 2 }, shadowedSeqs: [0, 2] }),
    event(5, 'session/title', { messageSeqs: [3] }),
    event(6, 'command/done', { sourceEventSeq: 5 }),
    event(7, 'developer/message', { headerSeq: 1 }),
    event(8, 'image/offload', { targets: [{ seq: 3, imageIndexes: [3] }] }),
    event(9, 'session-log-deepseek/delivery-accepted', { sessionFormatVersion: 4, throughSeq: 8 }),
    event(10, 'session-log-deepseek/delivery-accepted', { sessionFormatVersion: 3, throughSeq: 8 }),
    event(11, 'tool/result', { message: { id: 'forked-tool-result-c-1-11' } }),
    event(12, 'tool-workflow/agent-start', { seq: 2 }),
  ]
  const values = (await rewritten(4, rows, [insert(1)])).map(({ value }) => value)
  expect(values.map(({ seq }) => seq)).toEqual([...values.keys()])
  expect(values[4]).toMatchObject({ sourceEventSeqs: [0, 2, 3], surfaceOp: { startSeq: 3, endSeq: 0 } })
  expect(values.slice(5).map(({ data }) => data)).toEqual([
    { shadowedRange: { start: 0, end: 3 }, shadowedSeqs: [0, 3] },
    { messageSeqs: [4] },
    { sourceEventSeq: 6 },
    { headerSeq: 2 },
    { targets: [{ seq: 4, imageIndexes: [3] }] },
    { sessionFormatVersion: 4, throughSeq: 9 },
    { sessionFormatVersion: 3, throughSeq: 8 },
    { message: { id: 'forked-tool-result-c-1-12' } },
    { seq: 2 },
  ])
})

test('a packed row counts as all its events, and ranges stay ranges', async () => {
  const packed = { type: 'text-chunks', seq0: 1, time0: 1, data: { texts: ['a', 'b', 'c'] } }
  const rows = [event(0, 'a'), packed, event(4, 'assistant/message', {}, { sourceEventSeqs: [[1, 3]] })]
  const [chunks, message] = await rewritten(0, rows, [{ finding: 'f', kind: 'remove', index: 0 }])
  expect([chunks.value.seq0, message.value.seq, message.value.sourceEventSeqs]).toEqual([0, 3, [[0, 2]]])
})

test('rows before an edit keep their bytes, and an inserted row can cite another', async () => {
  const citing = insert(END, -3, { type: 'tool/result', data: {}, sourceEventSeqs: [-2] })
  const rows = await rewritten(4, [event(0, 'a'), event(1, 'b')], [insert(1), citing])
  expect(rows.map(({ raw, edit, origin }) => [Boolean(raw), edit, origin])).toEqual([
    [true, undefined, 0],
    [false, 'inserted', -1],
    [false, undefined, 1],
    [false, 'inserted', -1],
  ])
  expect(rows[3].value.sourceEventSeqs).toEqual([1])
})

test('after a fork, a reference means the nearest earlier row with that seq', async () => {
  const rows = [event(0, 'a'), event(1, 'b'), event(1, 'c'), event(2, 'session/title', { messageSeqs: [0, 1, 7] })]
  expect((await rewritten(4, rows, [])).at(-1).value.data.messageSeqs).toEqual([0, 2])
})
