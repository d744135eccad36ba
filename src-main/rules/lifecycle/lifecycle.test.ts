import { describe, expect, test } from 'vitest'
import { generateSession } from '../../demo/generate.ts'
import { encodeLike, expandSources } from '../../log/references.ts'
import { mend } from '../../repair/testing.ts'
import { placedBefore, renumbered, repaired, rowOf, without } from '../../repair/testing-rows.ts'

const VERSIONS = [0, 1, 2, 3, 4]
const session = (version, options = {}) => generateSession({ seed: 2, version, turns: 3, ...options })
const types = (rows) => rows.map(({ type }) => type)

describe.each(VERSIONS)('format v%i', (version) => {
  test('a healthy session, and every prefix of it, has no error', async () => {
    const { header, rows } = session(version, { turns: 2, compactEvery: 1, ptc: true, retry: true })
    for (let length = 0; length <= rows.length; length += 3) {
      expect(await mend(header, rows.slice(0, length))).toMatchObject({ opens: true, codes: [] })
    }
  })

  test('an unanswered call gets the closer for a started call, inside the span that a later summary covers', async () => {
    const { header, rows } = session(version, { compactEvery: 2 })
    const result = await repaired(header, without(rows, rowOf(rows, 'tool/result', 2)), 'tool-call-unanswered')
    const closer = rowOf(result.rows, 'tool/result', 2)
    expect(closer.data.error).toEqual({ name: 'ToolOutcomeUnknownError', code: 'TOOL_OUTCOME_UNKNOWN' })
    expect(closer.sourceEventSeqs).toEqual([rowOf(result.rows, 'tool/call', 2).seq])
    expect(rowOf(result.rows, 'compaction/summary').data.shadowedSeqs).toContain(closer.seq)
    expect(types(result.rows)).toEqual(types(rows))
    expect(result.summary.risk).toBe('medium')
  })

  test('a call that never started gets the not-started closer', async () => {
    const { header, rows } = session(version)
    const damaged = without(rows, rowOf(rows, 'tool/result', 2), rowOf(rows, 'tool/call', 2))
    const closer = rowOf((await repaired(header, damaged, 'tool-call-unanswered')).rows, 'tool/result', 2)
    expect(closer.data.error.code).toBe('TOOL_NOT_STARTED')
    expect(closer.sourceEventSeqs).toBeUndefined()
  })

  test('a result stored after its step is moved back, not replaced', async () => {
    const { header, rows } = session(version)
    const damaged = placedBefore(rows, rowOf(rows, 'tool/result', 2), rowOf(rows, 'step/end', 1))
    expect((await repaired(header, damaged, 'tool-call-unanswered')).rows).toEqual(rows)
  })

  test('a lost call record is rebuilt from the message', async () => {
    const { header, rows } = session(version)
    const result = await repaired(header, without(rows, rowOf(rows, 'tool/call', 2)), 'tool-call-unadvertised')
    expect(rowOf(result.rows, 'tool/call', 2).data).toEqual(rowOf(rows, 'tool/call', 2).data)
  })

  test('a call record that differs yields to the message', async () => {
    const { header, rows } = session(version)
    const damaged = structuredClone(rows)
    rowOf(damaged, 'tool/call', 1).data.arguments = '{"other":1}'
    expect((await repaired(header, damaged, 'tool-call-unadvertised')).rows).toEqual(rows)
  })

  test('parallel calls with one id are told apart in every copy', async () => {
    const { header, rows } = session(version)
    const [first, second] = [0, 1].map((nth) => rowOf(rows, 'tool/call', nth).data.callId)
    const damaged = JSON.parse(JSON.stringify(rows).replaceAll(second, first))
    const result = await repaired(header, damaged, 'tool-call-id-duplicate')
    expect(JSON.stringify(result.rows)).toBe(JSON.stringify(rows).replaceAll(second, `${first}_2`))
  })

  test.each(['tool/call', 'tool/result'])('a second branch that starts at a %s keeps its own result', async (type) => {
    const { header, rows } = session(version)
    const from = rows.indexOf(rowOf(rows, type, 2))
    const branch = JSON.parse(JSON.stringify(rows.slice(from)).replace(/"text":"/, '"text":"other branch: '))
    branch[0].time++
    const result = await mend(header, [...rows.slice(0, from + 3), ...branch])
    expect(result.summary).toMatchObject({ publishable: true, risk: 'medium' })
    expect(result.rows.filter((row) => row.type === 'tool/result' && !row.data.error)).toHaveLength(10)
  })

  test('an unclosed turn is closed as interrupted', async () => {
    const { header, rows } = session(version)
    const damaged = without(
      rows,
      rowOf(rows, 'turn/end'),
      rowOf(rows, 'agent/inbox/spliced', 2),
      rowOf(rows, 'agent/inbox/spliced', 3),
    )
    const result = await repaired(header, damaged, 'turn-unclosed')
    expect(rowOf(result.rows, 'turn/end').data).toEqual({ turn: 1, reason: { kind: 'interrupted' } })
  })

  test('migration closes a turn by itself when the user spoke again; v4 has no migration', async () => {
    const { header, rows } = session(version)
    const { opens } = await mend(header, renumbered(without(rows, rowOf(rows, 'turn/end')), version))
    expect(opens).toBe(version < 4)
  })

  test('shifted turn numbers are one finding, and come back exactly', async () => {
    const { header, rows } = session(version, { retry: true })
    const damaged = structuredClone(rows)
    for (const { data } of damaged) if (data.turn >= 2) data.turn += 5
    const result = await repaired(header, damaged, 'turn-step-misnumbered')
    expect(result.rows).toEqual(rows)
    expect(result.findings[0]).toMatchObject({ count: 1, risk: 'low' })
  })

  test.each([
    ['in the middle of a step', 'tool/call'],
    ['between steps', 'step/start'],
  ])('a turn that ended too early, %s, is whole again', async (_, before) => {
    const { header, rows } = session(version)
    const damaged = placedBefore(rows, rowOf(rows, before, 1), rowOf(rows, 'turn/end'))
    const result = await repaired(header, damaged, 'row-outside-step')
    const structure = (list) =>
      list.filter(({ type }) => /^(turn|step)\//.test(type)).map(({ type, data }) => [type, data])
    expect(structure(result.rows)).toEqual(structure(rows))
  })

  test('a sub-call that outlived its turn is taken back into it', async () => {
    const { header, rows } = session(version, { ptc: true })
    const late = rows.filter(({ type }) => type.includes('-dispatch')).slice(2, 4)
    const damaged = placedBefore(rows, rowOf(rows, 'agent/inbox/spliced', 2), ...late)
    expect((await repaired(header, damaged, 'ptc-outside-turn')).summary.changes).toMatchObject({
      inserted: 0,
      removed: 0,
      moved: 1,
    })
  })

  test('a reused sub-call id is renamed in its start and its result', async () => {
    const { header, rows } = session(version, { ptc: true })
    const [first, , ...second] = rows.filter(({ type }) => type.includes('-dispatch')).slice(0, 4)
    for (const { data } of second) data.subCallId = first.data.subCallId
    const result = await repaired(header, rows, 'ptc-subcall-duplicate')
    expect(second.map((row) => result.rows[rows.indexOf(row)].data.subCallId)).toEqual(
      Array(2).fill(`${first.data.subCallId}::r2`),
    )
  })

  test('a retry counter that restarted counts on', async () => {
    const { header, rows } = session(version, { retry: true })
    const pair = [rowOf(rows, 'llm/retry'), rowOf(rows, 'llm/retry-started')]
    const result = await repaired(header, placedBefore(rows, pair[0], ...structuredClone(pair)), 'retry-chain-broken')
    expect([0, 1].map((nth) => rowOf(result.rows, 'llm/retry-started', nth).data.retry)).toEqual([1, 2])
  })

  test('a command that never ran loses its done', async () => {
    const { header, rows } = session(version)
    const done = { type: 'command/done', time: 1, data: { commandId: 'c1', kind: 'success' } }
    expect((await repaired(header, placedBefore(rows, rows[1], done), 'command-pairing-invalid')).rows).toEqual(rows)
  })

  test('an upload marker follows renumbering, and one of another session is removed', async () => {
    const { header, rows } = session(version)
    const marker = (sessionId) => ({
      type: 'session-log-deepseek/delivery-accepted',
      time: 1,
      data: {
        sessionId,
        throughSeq: rowOf(rows, 'turn/end').seq,
        ...(version > 0 && { sessionFormatVersion: version }),
      },
    })
    const own = await repaired(
      header,
      [...without(rows, rowOf(rows, 'tool/result')), marker(header.id)],
      'tool-call-unanswered',
    )
    expect(own.rows.at(-1).data.throughSeq).toBe(rowOf(own.rows, 'turn/end').seq)
    expect((await repaired(header, [...rows, marker('other')], 'delivery-marker-invalid')).rows).toEqual(rows)
  })

  test('a fork point that the log does not reach is corrected in the header', async () => {
    const { header, rows } = session(version)
    const seeded = { ...header, parentSession: 'p', ...(version < 2 ? { seedLength: 99_999 } : { isSeeded: true }) }
    const result = await repaired(seeded, rows, 'seed-marker-invalid')
    expect(result.header).toMatchObject(version < 2 ? { seedLength: rows.at(-1).seq + 1 } : { isSeeded: false })
  })
})

describe.each([0, 1])('chunks of v%i', (version) => {
  test('a message that cites part of its attempt cites all of it', async () => {
    const { header, rows } = session(version)
    const damaged = structuredClone(rows)
    const message = rowOf(damaged, 'assistant/message')
    message.sourceEventSeqs = encodeLike(message.sourceEventSeqs, expandSources(message.sourceEventSeqs).slice(1))
    expect((await repaired(header, damaged, 'chunk-provenance-invalid')).rows).toEqual(rows)
  })

  test('a lost message is rebuilt from its chunks', async () => {
    const { header, rows } = session(version)
    const lost = rowOf(rows, 'assistant/message')
    const result = await repaired(header, without(rows, lost), 'tool-call-unadvertised')
    expect(rowOf(result.rows, 'assistant/message').data.message.content).toEqual(lost.data.message.content)
  })

  test('an edited message is kept, and parted from its chunks', async () => {
    const { header, rows } = session(version)
    rowOf(rows, 'assistant/message', -1).data.message.content.at(-1).text = 'edited'
    const message = rowOf((await repaired(header, rows, 'chunk-stream-mismatch')).rows, 'assistant/message', -1)
    expect([message.data.message.content.at(-1).text, message.sourceEventSeqs]).toEqual(['edited', []])
  })

  test('the fork point moves with an insertion before it', async () => {
    const { header, rows } = session(version)
    const damaged = renumbered(without(rows, rowOf(rows, 'tool/result')), version)
    const seeded = { ...header, parentSession: 'p', seedLength: rowOf(damaged, 'turn/start', 1).seq }
    const result = await repaired(seeded, damaged, 'tool-call-unanswered')
    expect(result.header.seedLength).toBe(rowOf(result.rows, 'turn/start', 1).seq)
  })

  test('a fork point anywhere inside a compaction moves to its start, and no row changes', async () => {
    const { header, rows } = session(version, { compactEvery: 1 })
    const start = rowOf(rows, 'compaction/start').seq
    for (const seedLength of [start + 1, start + 2, rowOf(rows, 'compaction/end').seq]) {
      const result = await repaired({ ...header, parentSession: 'p', seedLength }, rows, 'seed-marker-invalid')
      expect([result.opens, result.header.seedLength, result.rows]).toEqual([false, start, rows])
    }
  })
})

test('a v3 catalog entry is corrected from the child, and a repeat is removed', async () => {
  const child = session(3, { seed: 4, parentId: 'p' }).header
  const { header, rows } = session(3, { children: [child] })
  const entry = rowOf(rows, 'subagent/catalog')
  const children = [{ id: child.id, createdAt: 7 }]
  const result = await repaired(header, [...rows, structuredClone(entry)], 'catalog-entry-invalid', { children })
  expect(result.rows.filter(({ type }) => type === 'subagent/catalog').map(({ data }) => data.childCreatedAt)).toEqual([
    7,
  ])
})

test('a chunk does not reach its step across a turn that only migration ends', async () => {
  const { header, rows } = session(1, { turns: 2 })
  const start = rowOf(rows, 'turn/start', 1)
  const unended = without(rows, rowOf(rows, 'turn/end'))
  expect((await mend(header, renumbered(unended, 1))).opens).toBe(true)
  const chunk = rows.find(({ type, data }) => type === 'assistant/chunk' && data.turn === 2)
  const early = placedBefore(unended, unended[unended.indexOf(start) - 1], chunk)
  expect(await mend(header, renumbered(early, 1))).toMatchObject({ opens: false, summary: { publishable: true } })
})
