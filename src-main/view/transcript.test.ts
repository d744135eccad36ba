import { describe, expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { readTranscript } from './transcript.ts'

const logOf = (values, tailFrom = Infinity) => ({
  async *rows() {
    for (const [origin, value] of structuredClone(values).entries()) {
      const broken = typeof value === 'string'
      const raw = Buffer.from(broken ? value : JSON.stringify(value))
      yield [
        { value: broken ? undefined : value, raw, origin, frame: 1, tail: origin >= tailFrom ? 'hidden' : undefined },
      ]
    }
  },
})
const read = (rows, scope?, tailFrom?) => Array.fromAsync(readTranscript(logOf(rows, tailFrom), scope))
const numbered = (events) => events.map((event, seq) => ({ seq, time: 1, ...event }))
const text = (words) => [{ type: 'text', text: words }]
const user = (words, more = {}) => ({
  type: 'user/message',
  surfaceOp: 'append',
  data: { content: text(words), source: { kind: 'user' } },
  ...more,
})
const brief = (items) =>
  items.map((item) => item.blocks?.map((block) => block.text).join('|') ?? item.damage ?? item.notice)

describe.each([0, 1, 2, 3, 4] as const)('format v%i', (version) => {
  const { rows } = generateSession({ seed: 3, version, turns: 6, compactEvery: 3 })

  test('gives every message once, and names the tool of each result', async () => {
    const items = await read(rows)
    const count = (type) => rows.filter((row) => row.type === type).length
    const withRole = (role) => items.filter((item) => item.role === role)
    expect(withRole('assistant')).toHaveLength(count('assistant/message'))
    expect(withRole('tool').map(({ author }) => author)).toEqual(
      rows.filter(({ type }) => type === 'tool/call').map(({ data }) => data.name),
    )
    expect(withRole('system')).not.toEqual([])
    expect(items.filter(({ kind, state }) => kind === 'damage' || state)).toEqual([])
  })

  test('the model sees the prompt, then the summary in place of what it shadows', async () => {
    const seen = await read(rows, 'model')
    const shadowed = rows.flatMap(({ data }) => data.shadowedSeqs ?? [])
    const all = (await read(rows)).filter(({ kind }) => kind === 'message')
    expect(seen.slice(0, 2).map(({ role }) => role)).toEqual(['system', 'summary'])
    expect(new Set(seen.map(({ seq }) => seq))).toEqual(
      new Set(all.map(({ seq }) => seq).filter((seq) => !shadowed.includes(seq))),
    )
  })
})

test('early v0 shapes are read like the later ones', async () => {
  const items = await read(
    numbered([
      { type: 'steering/message', data: { turn: 1, content: text('steer'), source: { kind: 'user' } } },
      {
        type: 'assistant/message',
        data: { content: [{ type: 'tool-call', id: 'c', name: 'bash', arguments: '{}' }], provenance: { model: 'm' } },
      },
      { type: 'tool/result', data: { callId: 'c', content: 'plain string', isError: true } },
      { type: 'turn/end', data: { reason: { kind: 'error', step: 1, message: 'quota' } } },
    ]),
  )
  expect(items).toMatchObject([
    { role: 'user', blocks: text('steer') },
    { role: 'assistant', author: 'm' },
    { role: 'tool', author: 'bash', isError: true, blocks: text('plain string') },
    { notice: 'turn-failed', text: 'quota' },
  ])
})

test('chunks that never became a message are joined, and are not what the model sees', async () => {
  const packed = (seq0, texts) => ({
    type: 'text-chunks',
    seq0,
    time0: 1,
    data: { turn: 1, step: 1, index: 0, dt: [1], texts },
  })
  const rows = [packed(0, ['first ', 'try']), { type: 'llm/retry', seq: 2, data: {} }, packed(3, ['cut ', 'off'])]
  expect(brief(await read(rows))).toEqual(['first try', 'retry', 'cut off'])
  expect(await read(rows, 'model')).toEqual([])
  expect(brief(await read([rows[0], user('later', { seq: 9 })]))).toEqual(['first try', 'gap', 'later'])
})

test('damage is marked in place and the reading goes on', async () => {
  const rows = [
    user('a', { seq: 0 }),
    '{"type":"user/mess',
    user('b', { seq: 2 }),
    user('c', { seq: 9 }),
    user('d', { seq: 9 }),
    ' ',
    user('e', { seq: 10, data: null }),
  ]
  const items = await read(rows, 'all', 6)
  expect(brief(items)).toEqual(['a', 'unreadable', 'b', 'gap', 'c', 'rewind', 'd', 'unread', ''])
  expect(items[3]).toMatchObject({ count: 6, row: 3 })
})

test('a replacement whose span is not there hides nothing', async () => {
  const replacing = (startSeq, endSeq) => ({ surfaceOp: { op: 'replace', startSeq, endSeq } })
  const rows = numbered([
    user('a'),
    user('b'),
    user('c'),
    user('for a', replacing(0, 0)),
    user('lost', replacing(0, 1)),
  ])
  expect(brief(await read(rows, 'model'))).toEqual(['for a', 'b', 'c', 'lost'])
})
