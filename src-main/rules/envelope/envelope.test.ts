import { describe, expect, test } from 'vitest'
import { Specimen, VERSIONS } from '../../repair/specimen.ts'

describe.each(VERSIONS)('v%i', (version) => {
  test('a lost type is worked out for every row of a session', async () => {
    const { rows } = new Specimen(version, { ptc: true, retry: true, turns: 2, compactEvery: 1 })
    for (const type of new Set(rows.filter((row) => 'seq' in row).map((row) => row.type))) {
      const log = new Specimen(version, { ptc: true, retry: true, turns: 2, compactEvery: 1 })
      log.set(type, 'type', null)
      const mended = await log.mend()
      expect([type, mended.opens, mended.codes]).toEqual([type, false, ['event-type-garbled']])
      expect(mended.rows).toEqual(log.original)
    }
  })

  test('a plugin type is marked, or removed where the mark does not help', async () => {
    const log = new Specimen(version)
    log.append('pinboard/state', { turn: 2 })
    const { findings, rows } = await log.mend()
    expect(findings).toMatchObject([{ id: 'unknown-event-type:pinboard/state', risk: 'medium', culprit: 'pinboard' }])
    expect(rows.at(-1)).toMatchObject(version < 3 ? { type: 'turn/end' } : { type: 'pinboard/state', ignorable: true })
  })

  test('an ignorable plugin type is legal from v3', async () => {
    const log = new Specimen(version)
    log.append('pinboard/state', null, { ignorable: true, surfaceOp: 7 })
    expect((await log.mend()).opens).toBe(version >= 3)
  })

  test('time, ignorable and extra members are mended in one finding', async () => {
    const log = new Specimen(version)
    const at = log.indexOf('step/end')
    Object.assign(log.rows[at], { time: null, ignorable: false, note: 'x' })
    const { codes, rows, findings } = await log.mend()
    expect(codes).toEqual(['row-envelope-invalid'])
    expect(rows[at]).toEqual({ ...log.original[at], time: log.original[at - 1].time })
    expect(findings[0].dropped).toContainEqual({ row: at, path: ['note'], value: '"x"' })
  })

  test('a user message without data comes back from the inbox', async () => {
    const log = new Specimen(version)
    log.set('user/message', 'data', null)
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['row-data-missing'])
    expect(rows).toEqual(log.original)
  })

  test('a source list keeps what it can', async () => {
    const log = new Specimen(version)
    const [call] = log.row('tool/result').sourceEventSeqs
    log.set('tool/result', 'sourceEventSeqs', [String(call), null, [9e14, 9e15], call])
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['source-list-invalid'])
    expect(rows).toEqual(log.original)
  })

  test('a checkpoint without its marker still replaces what it cites', async () => {
    const log = new Specimen(version, { turns: 2, compactEvery: 1 })
    delete log.rows.find((row) => row.type === 'user/message' && row.surfaceOp.op).surfaceOp
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['surface-op-invalid'])
    expect(rows).toEqual(log.original)
  })

  test("a marker in another format's words is translated", async () => {
    const log = new Specimen(version, { turns: 2, compactEvery: 1 })
    const row = log.rows.find((row) => row.type === 'user/message' && row.surfaceOp.op)
    const { op, start, end, startSeq, endSeq } = row.surfaceOp
    row.surfaceOp = version < 3 ? { op, startSeq: start, endSeq: end } : { op, start: startSeq, end: endSeq }
    expect((await log.mend()).rows).toEqual(log.original)
  })
})

describe('a fault in an unfinished last turn', () => {
  test.each([
    ['time', [false, false, true, true, false]],
    ['surfaceOp', [false, false, false, true, false]],
  ])('without %s, DSH opens only the formats whose decoder drops the rest', async (member, expected) => {
    const opens = VERSIONS.map(async (version) => {
      const log = new Specimen(version)
      log.cutAfter('tool/result')
      log.set('tool/result', member, undefined)
      const mended = await log.mend()
      expect(mended.verdict).toBe('repairable')
      return mended.opens
    })
    expect(await Promise.all(opens)).toEqual(expected)
  })

  test('a hard fault refuses even past a dropped row', async () => {
    const log = new Specimen(3)
    log.cutAfter('request/header')
    log.set('user/message', 'time', null)
    expect((await log.mend()).opens).toBe(true)
    log.set('request/header', 'data.header.system', '')
    expect((await log.mend()).opens).toBe(false)
  })
})

test('types of later builds and of an installed DSH are no damage in v4', async () => {
  const log = new Specimen(4)
  log.append('job/registered', { jobId: 'j' })
  log.append('garden/planted', {})
  expect((await log.mend({}, { knownTypes: ['garden/planted'] })).findings).toEqual([])
})

test('a retired dispatch type gets its current name', async () => {
  const log = new Specimen(4, { ptc: true })
  log.set('tool/ptc-dispatch', 'type', 'tool/code-dispatch')
  expect((await log.mend()).rows).toEqual(log.original)
})

describe('chunk rows', () => {
  test.each([
    ['data.index', -1],
    ['data.turn', null],
    ['data.id', ''],
    ['data.extra', 1],
  ])('a packed row with a bad %s is restored', async (path, value) => {
    const log = new Specimen(0)
    const at = log.set('tool-call-chunks', path, value)
    const { opens, rows } = await log.mend()
    expect(opens).toBe(false)
    expect({ ...rows[at].data, id: undefined }).toEqual({ ...log.original[at].data, id: undefined })
    expect(rows.toSpliced(at, 1)).toEqual(log.original.toSpliced(at, 1))
  })

  test('time gaps of the wrong length keep every fragment', async () => {
    const log = new Specimen(1)
    const at = log.set('text-chunks', 'data.dt', [])
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['stream-chunk-invalid'])
    expect(rows[at].data.texts).toEqual(log.original[at].data.texts)
  })

  test('an unusable chunk leaves the log and its message in one finding', async () => {
    const log = new Specimen(0)
    log.set('assistant/chunk', 'data.chunk', {})
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['stream-chunk-invalid'])
    expect(rows).toHaveLength(log.original.length - 1)
  })
})

describe("the shapes of DSH's earliest builds", () => {
  function legacyLog() {
    const log = new Specimen(0, { turns: 2, compactEvery: 1, retry: true })
    for (const row of log.rows) {
      const { message, retryId, compactionId, ...data } = row.data
      if (row.type === 'turn/start') row.data.trigger = { kind: 'message' }
      if (row.type === 'turn/end') row.data.reason = { kind: 'error', step: 1, message: 'Lost the connection' }
      if (row.type === 'request/header') row.data.header.messagePrefix = []
      if (row.type === 'tool/result') {
        const { toolCallId: callId, content, isError = false } = message.content[0]
        row.data = { ...data, callId, content, isError }
      }
      if (row.type === 'assistant/message') {
        const { kind, ...provenance } = message.source
        row.data = { ...data, content: message.content, provenance }
      }
      if (row.type === 'user/message') {
        const { compactionId, ...source } = data.source
        row.data = { content: data.content, source }
      }
      if (row.type.startsWith('compaction/')) Object.assign(row, { type: row.type.replace('ion', ''), data })
    }
    const content = [{ type: 'text', text: 'Also this.' }]
    log.append('steering/message', { turn: 2, content, source: { kind: 'user' } }, { surfaceOp: 'append' })
    return log
  }

  test('are legal, and stay as they are', async () => {
    const log = legacyLog()
    const { findings, rows } = await log.mend()
    expect(findings).toEqual([])
    expect(rows).toEqual(log.rows)
  })

  test('become modern where they need a repair', async () => {
    const log = legacyLog()
    const at = log.set('tool/result', 'data.content', 'plain output')
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['tool-result-shape'])
    expect(rows[at].data.message.content[0].content).toEqual([{ type: 'text', text: 'plain output' }])
  })

  test('keep their output when advice is taken', async () => {
    const log = legacyLog()
    const kept = { type: 'text', text: 'kept' }
    const at = log.set('tool/result', 'data.content', [{ type: 'text', text: '' }, kept], -1)
    const { rows } = await log.mend({ accept: ['empty-content-block'] })
    expect(rows[at].data.message.content[0].content).toEqual([kept])
  })

  test('are refused in v1', async () => {
    const log = new Specimen(1)
    log.set('turn/start', 'data.trigger', { kind: 'message' })
    expect((await log.mend()).codes).toEqual(['legacy-extra-member'])
  })
})

describe('a message type that the format lacks', () => {
  test('gives way to the type that the message shows, with consent since the speaker changes', async () => {
    const log = new Specimen(2)
    log.set('tool/result', 'type', 'system/message')
    const { rows, summary } = await log.mend()
    expect([rows, summary.risk]).toEqual([log.original, 'medium'])
  })

  test('is set aside at high risk when no type fits', async () => {
    const log = new Specimen(2)
    log.append('developer/message', { content: [{ type: 'text', text: 'Mind the tools.' }] })
    const { rows, summary } = await log.mend()
    expect([rows, summary.risk]).toEqual([log.original, 'high'])
  })
})

describe.each([0, 1, 2, 3])('an open turn of v%i', (version) => {
  // These verdicts are those of DSH's own catalog, which drops the rest of an open turn at a row that does not decode.
  test.each([
    [{}, false],
    [{ sourceEventSeqs: 1 }, true],
    [{ data: undefined }, version >= 2],
    [{ time: null }, version >= 2],
    [{ note: 1 }, version >= 2],
    [{ type: 'x', surfaceOp: 1 }, false],
  ])('an unknown type with %o, and no turn/end after it, opens: %s', async (members, opens) => {
    const log = new Specimen(version)
    log.rows.length = log.indexOf('step/end') + 1
    Object.assign(log.rows.at(-1), { type: 'pinboard/state' }, members)
    expect((await log.mend()).opens).toBe(opens)
  })
})
