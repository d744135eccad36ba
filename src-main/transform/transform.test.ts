import { describe, expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { messageOf } from '../log/events.ts'
import { logOf, mend } from '../repair/testing.ts'
import { renumbered, rowOf, without } from '../repair/testing-rows.ts'
import { readTranscript } from '../view/transcript.ts'

const session = (version) => generateSession({ seed: 2, version, turns: 4, compactEvery: 2, ptc: true })
const messages = (rows) => rows.filter(({ surfaceOp }) => surfaceOp).map((row) => messageOf(row).content)
const modelView = async ({ header, rows }) =>
  JSON.stringify(await Array.fromAsync(readTranscript(logOf(header, rows), 'model')))

async function transformed({ header, rows }, transform) {
  const result = await mend(header, rows, { transform })
  expect(result.summary).toMatchObject({ publishable: true, repairs: expect.arrayContaining([transform.kind]) })
  expect(await mend(result.header, result.rows)).toMatchObject({ opens: true, codes: [] })
  return result
}

describe.each([0, 1, 2, 3, 4])('format v%i', (version) => {
  test('shrinking keeps every message and drops the fragments', async () => {
    const original = session(version)
    const result = await transformed(original, { kind: 'shrink' })
    expect(messages(result.rows)).toEqual(messages(original.rows))
    expect(JSON.stringify(result.rows)).not.toMatch(/-chunks"|-delta"/)
    expect(result).toMatchObject({ codes: [], summary: { risk: 'low' } })
  })

  test.each([1, 2, 3, 9])(
    'a copy with the last %i turns starts at turn 1 with the settings in force',
    async (keepLastTurns) => {
      const original = session(version)
      const result = await transformed(original, { kind: 'copy', id: 'new', keepLastTurns })
      const turns = result.rows.filter(({ type }) => type === 'turn/start').map(({ data }) => data.turn)
      expect(turns).toEqual([1, 2, 3, 4].slice(0, keepLastTurns))
      expect(messages(result.rows).slice(-5)).toEqual(messages(original.rows).slice(-5))
      expect(rowOf(result.rows, 'request/header').data).toEqual(rowOf(original.rows, 'request/header').data)
      expect(result).toMatchObject({ header: { id: 'new' }, codes: [], summary: { risk: 'low' } })
    },
  )

  test('renaming a tool changes every call and no declaration', async () => {
    const original = session(version)
    const from = rowOf(original.rows, 'tool/call').data.name
    const to = rowOf(original.rows, 'request/header').data.header.tools.find(({ name }) => name !== from).name
    const result = await transformed(original, { kind: 'rename-tool', from, to })
    const renamed = (row) => JSON.parse(JSON.stringify(row).replaceAll(`"name":"${from}"`, `"name":"${to}"`))
    expect(result.rows).toEqual(original.rows.map((row) => (row.type === 'request/header' ? row : renamed(row))))
    await expect(
      mend(original.header, original.rows, { transform: { kind: 'rename-tool', from, to: 'nope' } }),
    ).rejects.toThrow('no tool “nope”')
  })

  test.each([
    ['user/message', -1],
    ['assistant/message', -3],
    ['tool/result', -1],
  ])('a withdrawn %s leaves the model’s view and stays in the log', async (type, nth) => {
    const original = session(version)
    const rows = renumbered(without(original.rows, rowOf(original.rows, 'tool/result')), version)
    const target = rowOf(rows, type, nth)
    const result = await transformed({ ...original, rows }, { kind: 'withdraw', seq: target.seq })
    const note = result.rows.findLast(({ surfaceOp }) => surfaceOp)
    expect(messageOf(result.rows.find(({ seq }) => seq === note.sourceEventSeqs[0]))).toEqual(messageOf(target))
    expect(await modelView(result)).toContain('withdrew')
  })
})

test('of two messages with one seq, only the named row is withdrawn', async () => {
  const { header, rows } = generateSession({ seed: 3, version: 4, turns: 2 })
  const lastTurn = rows.slice(rows.findLastIndex(({ type }) => type === 'turn/start'))
  const rival = JSON.parse(JSON.stringify(lastTurn)).map((row) => ({ ...row, time: row.time + 1 }))
  const [first, second] = [lastTurn, rival].map((branch) => rowOf(branch, 'user/message'))
  second.data.content[0].text = 'asked in another window'
  const withdrawn = async (log, row) => {
    const result = await mend(header, log, { transform: { kind: 'withdraw', seq: first.seq, row } })
    const note = result.rows.findLast(({ surfaceOp }) => surfaceOp)
    return result.rows.find(({ seq }) => seq === note.sourceEventSeqs[0]).data.content
  }

  const forked = [...rows, ...rival]
  expect(await withdrawn(forked, forked.indexOf(first))).toEqual(first.data.content)
  expect(await withdrawn(forked, forked.indexOf(second))).toEqual(second.data.content)
  await expect(withdrawn(forked)).rejects.toThrow('More than one message')

  const repeated = [...rows, ...lastTurn]
  expect(await withdrawn(repeated, repeated.lastIndexOf(first))).toEqual(first.data.content)
  expect(await withdrawn(repeated)).toEqual(first.data.content)
})

test('a shadowed message cannot be withdrawn', async () => {
  const { header, rows } = session(4)
  const transform = { kind: 'withdraw', seq: rowOf(rows, 'user/message').seq }
  await expect(mend(header, rows, { transform })).rejects.toThrow('sees no message')
})

test('a log for DSH 0.1.1 has no ranges, and its model selection is ignorable', async () => {
  const { header, rows } = session(0)
  const selection = { type: 'model/selection', time: 1, data: { provider: 'p', model: 'm' } }
  const result = await transformed({ header, rows: renumbered([...rows, selection], 0) }, { kind: 'legacy-reader' })
  expect(result.rows.flatMap(({ sourceEventSeqs }) => sourceEventSeqs ?? []).every(Number.isInteger)).toBe(true)
  expect(result.rows.at(-1).ignorable).toBe(true)
})

test('the preset and the project folder are changed in the header', async () => {
  expect((await transformed(session(4), { kind: 'replace-preset', preset: 'ptc' })).header.agentPreset).toBe('ptc')
  expect((await transformed(session(4), { kind: 'rehome', cwd: '/new/项目' })).header.cwd).toBe('/new/项目')
})
