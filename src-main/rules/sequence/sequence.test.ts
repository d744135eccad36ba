import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { generateSession } from '../../demo/generate.ts'
import { isPacked, seqOf, widthOf } from '../../log/events.ts'
import { parseLine } from '../../log/json-text.ts'
import { valuesOf } from '../../log/testing.ts'
import { rewrite } from '../../repair/rewriter.ts'
import { Ledger } from '../ledger.ts'
import { mendSequence } from './index.ts'

const generate = (version, turns = 4, seed = 6) => generateSession({ seed, version, turns })
const [v0, v3, v4] = [0, 3, 4].map((version) => generate(version))

/** A string stands for a line as it is. */
function logOf(header, rows) {
  const lines = rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row)))
  const rowOf = (line, origin) => ({ value: parseLine(line), raw: Buffer.from(line), origin, frame: 1 })
  return {
    header,
    rows: async function* () {
      yield lines.map(rowOf)
    },
  }
}

async function mended({ header }, rows, { options, older = [] } = {}) {
  const ledger = new Ledger(options)
  const log = logOf(header, rows)
  await mendSequence(
    log,
    ledger,
    older.map((each) => logOf(each.header, each.rows)),
  )
  const findings = [...ledger.entries.values()].filter(({ follows }) => !follows).map(({ finding }) => finding)
  const found = findings.map(({ code, risk }) => `${code} ${risk}`)
  return { rows: await valuesOf(await rewrite(log, ledger.edits)), found, findings, ledger }
}

const indexOf = (rows, type, nth = 0) => rows.flatMap((row, at) => (row.type === type ? at : []))[nth]
const types = (rows) => rows.map(({ type }) => type)
const numbered = (seq, rows) => rows.map((row, at) => ({ seq: seq + at, time: 1, ...row }))
const note = (text) => ({ type: 'note', data: { text } })
const notes = (seq, texts) => numbered(seq, [...texts].map(note))
const said = (rows) => rows.map(({ data }) => data.text).join('')

function expectDense(rows, version) {
  let next = 0
  expect(rows.map((row) => seqOf(row, version))).toEqual(
    rows.map((row) => (next += widthOf(row, version)) - widthOf(row, version)),
  )
}

const closers = [
  { type: 'tool/result', data: { message: { id: 'interrupted-tool-result-c1-9' } } },
  { type: 'step/end', data: {} },
  { type: 'turn/end', data: { reason: { kind: 'interrupted' } } },
  { type: 'session/end-seed', data: {} },
]

describe.each([v0, v4])('the original comes back in v$header.version', (session) => {
  const { rows } = session
  const at = indexOf(rows, 'tool/result', 3)
  const { seq } = rows[at]
  const line = JSON.stringify(rows[at])

  test.each([
    ['blank lines', rows.toSpliced(at, 0, '', ' \r', '\0\0'), 'row-unparsable low'],
    ['a byte-order mark', rows.with(at, `\ufeff${line}`), 'row-unparsable low'],
    [
      'glued rows',
      rows.toSpliced(
        at - 1,
        3,
        rows
          .slice(at - 1, at + 2)
          .map((row) => JSON.stringify(row))
          .join(''),
      ),
      'row-unparsable low',
    ],
    [
      'a row over many lines',
      rows.toSpliced(at, 1, ...JSON.stringify(rows[at], null, 2).split('\n')),
      'row-unparsable low',
    ],
    ['a second header', rows.toSpliced(at, 0, session.header), 'row-unparsable low'],
    ['a trailing comma', rows.with(at, `${line.slice(0, -1)},}`), 'row-unparsable medium'],
    ['a cut row and its rewrite on one line', rows.with(at, line.slice(0, 30) + line), 'row-unparsable medium'],
    ['a cut message and its rewrite', rows.toSpliced(at, 0, line.slice(0, -60)), 'row-unparsable medium'],
    ['a row that is not an object', rows.toSpliced(at, 0, 'null'), 'row-unparsable medium'],
    ...[undefined, '7', -1, seq - 1, seq + 1, 0, 2 ** 50].map((wrong) => [
      `seq ${wrong}`,
      rows.with(at, { ...rows[at], seq: wrong }),
      'seq-invalid low',
    ]),
    ['a repeated batch', rows.toSpliced(at, 0, ...rows.slice(at - 5, at)), 'seq-duplicate-rows low'],
    ['a row repeated later', rows.toSpliced(at, 0, rows[2]), 'seq-duplicate-rows low'],
    ['the whole log twice', [...rows, ...rows], 'seq-duplicate-rows low'],
    ['a resume marker', rows.toSpliced(at, 0, ...numbered(seq, closers.slice(3))), 'seq-duplicate-rows low'],
    ['a late resume marker', rows.toSpliced(at + 1, 0, ...numbered(seq, closers.slice(3))), 'seq-duplicate-rows low'],
    ['overtaken closers', rows.toSpliced(at, 0, ...numbered(seq, closers)), 'seq-closer-collision low'],
    ['late closers', rows.toSpliced(at + 1, 0, ...numbered(seq, closers)), 'seq-closer-collision low'],
    ['neighbours swapped', rows.toSpliced(at, 2, rows[at + 1], rows[at]), 'seq-out-of-order low'],
    ['distant rows swapped', rows.with(at, rows[1]).with(1, rows[at]), 'seq-out-of-order low'],
    ['halves swapped', [...rows.slice(at), ...rows.slice(0, at)], 'seq-out-of-order low'],
    ['every row reversed', rows.toReversed(), 'seq-out-of-order low'],
  ])('after %s', async (_, damaged, fault) => {
    expect(await mended(session, damaged)).toMatchObject({ found: [fault], rows })
  })

  test('after any mix of repeated and moved runs', async () => {
    const spot = fc.noBias(fc.nat(rows.length - 1))
    const injury = fc.record({ from: spot, to: spot, length: fc.integer({ min: 1, max: 6 }), copy: fc.boolean() })
    const property = fc.asyncProperty(fc.array(injury, { maxLength: 5 }), async (injuries) => {
      const damaged = [...rows]
      for (const { from, to, length, copy } of injuries) {
        damaged.splice(to, 0, ...(copy ? damaged.slice(from, from + length) : damaged.splice(from, length)))
      }
      expect((await mended(session, damaged)).rows).toEqual(rows)
    })
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) })
  })
})

test('each format has its own words for a gap and for a broken line', async () => {
  const words = async (session, rows) => (await mended(session, rows)).findings[0].dshSays
  const gap = [...notes(0, 'ab'), ...notes(5, 'c')]
  expect(await words(v0, gap)).toBe('released Session row 2 has seq gap (expected 2, got 5)')
  expect(await words(v3, gap)).toBe('released v2 row 2 has seq gap (expected 2, got 5)')
  expect(await words(v4, gap)).toContain('invalid committed event at line 3: released v2 row 2 has seq gap')
  expect(await words(v0, ['{'])).toContain('row 1 is not valid JSON')
  expect(await words(v4, ['{'])).toContain('unparsable committed event at line 1')
})

test('a thousand collisions go in one call', async () => {
  const rows = notes(0, 'x'.repeat(5000))
  const damaged = rows.flatMap((row) => (row.seq % 5 === 1 ? [...numbered(row.seq, closers), row] : row))
  expect(await mended(v4, damaged)).toMatchObject({ rows, findings: [{ code: 'seq-closer-collision', count: 4000 }] })
})

test('a second process that went on after its late closers loses only the one that clashes', async () => {
  const { rows, found } = await mended(v4, [...notes(0, 'ab'), ...numbered(1, [...closers, note('c')])])
  expect(found).toEqual(['seq-closer-collision low'])
  expect(types(rows)).toEqual(['note', 'note', 'step/end', 'turn/end', 'session/end-seed', 'note'])
})

test('a row that moved far is the only one moved back', async () => {
  const { ledger } = await mended(v4, v4.rows.toSpliced(30, 1).toSpliced(2, 0, v4.rows[30]))
  expect(ledger.edits).toMatchObject([{ kind: 'move', from: 2 }])
})

test('a cut message keeps the words before the cut', async () => {
  const at = indexOf(v4.rows, 'user/message')
  const line = JSON.stringify(v4.rows[at])
  const { text } = v4.rows[at].data.content[0]
  const { rows } = await mended(v4, v4.rows.with(at, line.slice(0, line.indexOf(JSON.stringify(text)) + 9)))
  expect(rows[at]).toMatchObject({ surfaceOp: 'append', data: { content: [{ type: 'text', text: text.slice(0, 8) }] } })
})

test.each([
  ['its chunks hold all of it', v0, []],
  ['the cut falls in a call', v4, ['reasoning']],
])('half an answer gives way to better evidence when %s', async (_, session, blocks) => {
  const at = indexOf(session.rows, 'assistant/message')
  const line = JSON.stringify(session.rows[at])
  const { rows } = await mended(session, session.rows.with(at, line.slice(0, line.indexOf('"arguments"') + 20)))
  expect(types(rows[at].data.message?.content ?? [])).toEqual(blocks)
})

test('a row cut down to nothing explains the hole it leaves', async () => {
  expect((await mended(v4, v4.rows.with(9, ''))).findings).toMatchObject([{ code: 'row-unparsable' }])
})

test('the hole that a cut row leaves is no finding of its own', async () => {
  const at = indexOf(v4.rows, 'step/end')
  const { rows, found } = await mended(v4, v4.rows.with(at, JSON.stringify(v4.rows[at]).slice(0, 30)))
  expect(found).toEqual(['row-unparsable medium'])
  expect(types(rows)).toEqual(types(v4.rows.toSpliced(at, 1)))
})

test('a row with a stale seq stays where it is, and does not take over references', async () => {
  const rows = [...notes(0, 'abc'), ...notes(0, 'X'), { ...notes(3, 'd')[0], sourceEventSeqs: [0] }]
  const result = await mended(v4, rows)
  expect(said(result.rows)).toBe('abcXd')
  expect(result.rows[4].sourceEventSeqs).toEqual([0])
})

describe('packed rows', () => {
  const at = v0.rows.findIndex((row) => isPacked(row.type) && row.data.texts?.length > 3)
  const row = v0.rows[at]
  const start = { ...row, data: { ...row.data, texts: row.data.texts.slice(0, 2), dt: row.data.dt.slice(0, 1) } }

  test('lose only the items that are stored already', async () => {
    const { rows, found } = await mended(v0, v0.rows.toSpliced(at, 0, start))
    expect(found).toEqual(['seq-packed-overlap low'])
    expect(rows[at + 1]).toMatchObject({ seq0: row.seq0 + 2, time0: row.time0 + row.data.dt[0] + row.data.dt[1] })
    expect([...rows[at].data.texts, ...rows[at + 1].data.texts]).toEqual(row.data.texts)
    expect((await mended(v0, v0.rows.toSpliced(at + 1, 0, start))).rows).toEqual(v0.rows)
  })

  test('that overlap with other text are a fork', async () => {
    const other = { ...start, data: { ...start.data, texts: ['other', 'words'] } }
    expect((await mended(v0, v0.rows.toSpliced(at, 0, other))).found).toEqual(['seq-forked-branches medium'])
  })

  test('get a lost type back', async () => {
    const damaged = v0.rows.map((each) => (isPacked(each.type) ? { ...each, type: null } : each))
    expect((await mended(v0, damaged)).rows).toEqual(v0.rows)
  })

  test('that lost items leave no hole', async () => {
    const { rows, found } = await mended(v0, v0.rows.with(at, { ...row, data: { ...row.data, texts: 7 } }))
    expect(found).toEqual(['row-unparsable medium'])
    expectDense(rows, 0)
  })
})

describe('forks', () => {
  const forked = [...notes(0, 'abcd'), ...notes(2, 'WXY'), ...notes(4, 'pq')]
  const choosing = (choice) => ({ options: { choices: { 'seq-forked-branches': choice } } })

  test.each([
    ['keep-both', 'abcdWXY', 'medium'],
    ['keep-first', 'abcd', 'high'],
    ['keep-second', 'abWXY', 'high'],
  ])('%s leaves %s', async (choice, text, risk) => {
    const { rows, findings } = await mended(v4, forked.slice(0, 7), choosing(choice))
    expect(said(rows)).toBe(text)
    expect(findings).toMatchObject([{ code: 'seq-forked-branches', risk, places: [{ row: 2 }, { row: 4 }] }])
  })

  test('writers who took turns are each gathered, and cite their own rows', async () => {
    const rows = forked.with(8, { ...forked[8], sourceEventSeqs: [3] })
    const result = await mended(v4, [...rows, { ...notes(5, 'Z')[0], sourceEventSeqs: [0, 3] }])
    expect(said(result.rows)).toBe('abcdpqWXYZ')
    expect(result.rows.flatMap((row) => row.sourceEventSeqs ?? [])).toEqual([3, 0, 7])
    expect(result.found).toEqual(['seq-forked-branches medium'])
  })
})

describe('holes', () => {
  const [from, to] = [indexOf(v4.rows, 'turn/start', 1), indexOf(v4.rows, 'turn/start', 2)]
  const holed = v4.rows.toSpliced(from, to - from)
  const messages = (rows) =>
    rows
      .filter(({ type }) => /^(user|assistant)\/message|tool\/result/.test(type))
      .map(({ data }) => data.message ?? data)

  test('keep all that follows', async () => {
    const { rows, found } = await mended(v4, holed)
    expect(found).toEqual(['seq-hole medium'])
    expect(types(rows)).toEqual(types(holed))
    expectDense(rows, 4)
    expect((await mended(v4, v4.rows.slice(to))).found).toEqual(['lost-prefix medium'])
  })

  test('are filled row for row from v3', async () => {
    const { rows } = await mended(v4, holed, { older: [v3] })
    expect(types(rows)).toEqual(types(v4.rows))
    expect(messages(rows)).toEqual(messages(v4.rows))
  })

  test.each([
    ['in the middle', holed],
    ['at the start', v4.rows.slice(to)],
  ])('%s get their messages back from v0', async (_, damaged) => {
    const withChunksBetween = v3.rows
      .filter(({ type }) => type !== 'system/message')
      .map((row) => ({ ...row, seq: row.seq * 3, data: { ...row.data, stream: undefined } }))
    const { rows } = await mended(v4, damaged, { older: [{ header: v0.header, rows: withChunksBetween }] })
    expect(messages(rows).map(({ content }) => content)).toEqual(messages(v4.rows).map(({ content }) => content))
    expectDense(rows, 4)
  })

  test('take nothing from an older file that went its own way later', async () => {
    const later = generate(3, 4, 99)
      .rows.slice(from)
      .map((row) => ({ ...row, time: 2 ** 50, data: { ...row.data, turn: 50 } }))
    const older = [{ header: v3.header, rows: [...v3.rows.slice(0, from), ...later] }]
    expect(types((await mended(v4, holed, { older })).rows)).toEqual(types(holed))
  })
})
