import { describe, expect, test } from 'vitest'
import { pluginSource, replaceKeys, resultPath, textBlock } from '../log/events.ts'
import { Specimen } from './specimen.ts'
import { placedBefore, renumbered } from './testing-rows.ts'
import { mend } from './testing.ts'

const rejected = (message) => ({ kind: 'error', error: { message, code: 'INVALID_REQUEST', status: 400 } })
const UNPAIRED = rejected("'tool_use' ids were found without 'tool_result' blocks")
const codesOf = async (log) => (await log.mend()).findings.map(({ code }) => code)

function fold(log, seq, more = {}) {
  const [start, end] = replaceKeys(log.header.version)
  const surfaceOp = { op: 'replace', [start]: seq, [end]: seq }
  log.say(pluginSource('folder', log.header.version), undefined, { surfaceOp, sourceEventSeqs: [seq], ...more })
}

describe.each([0, 2, 4])('v%i', (version) => {
  test('half a character matters only while the model is shown it', async () => {
    const log = new Specimen(version)
    const seq = log.say({ kind: 'user' }, [textBlock('cut \ud83d')])
    expect(await codesOf(log)).toEqual(['lone-surrogate'])
    fold(log, seq)
    expect(await codesOf(log)).toEqual([])
  })

  test('half a character in input that still waits is mended', async () => {
    const log = new Specimen(version)
    const message = { id: 'next', role: 'user', source: { kind: 'user' }, content: [textBlock('cut \ud83d')] }
    log.append('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [message] })
    expect((await log.mend()).rows.at(-1).data.inserted[0].content).toEqual([textBlock('cut \ufffd')])
  })

  test('a message between a call and its result moves once the provider rejects the pair', async () => {
    const log = new Specimen(version)
    log.say(pluginSource('notes', version))
    const note = log.rows.at(-1)
    log.rows.splice(0, Infinity, ...renumbered(placedBefore(log.rows, log.row('tool/result'), note), version))
    expect(await codesOf(log)).toEqual([])
    log.failTurn(UNPAIRED)
    const { codes, rows, header } = await log.mend()
    expect(codes).toEqual(['wire-pair-split'])
    expect(rows[rows.findIndex(({ type }) => type === 'step/end') - 1].data).toEqual(note.data)
    expect((await mend(header, rows)).codes).toEqual([])
  })

  test('text after a call goes before it once the provider rejects the pair', async () => {
    const log = new Specimen(version)
    log.forgetStreams()
    const { content } = log.row('assistant/message').data.message
    content.push(textBlock('Afterwards.'))
    log.failTurn(UNPAIRED)
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['wire-pair-split'])
    const mended = rows[log.indexOf('assistant/message')].data.message.content
    expect(mended).toEqual([...content.slice(0, -3), content.at(-1), ...content.slice(-3, -1)])
  })

  test('cut-off arguments are found although the tool did not fail', async () => {
    const log = new Specimen(version)
    log.forgetStreams()
    log.set('tool/call', 'data.arguments', '{"path":"a')
    log.row('assistant/message').data.message.content.at(-2).arguments = '{"path":"a'
    log.set('tool/result', `${resultPath(version).join('.')}.isError`, false)
    expect(await codesOf(log)).toEqual(['tool-arguments-invalid'])
  })

  test('a provider that wants reasoning back is named', async () => {
    const log = new Specimen(version)
    log.failTurn(rejected('The reasoning_content in the thinking mode must be passed back to the API.'))
    expect(await codesOf(log)).toContain('content-unsupported-by-route')
  })

  test('bad citations have the codes of their causes', async () => {
    const later = new Specimen(version)
    later.set('tool/result', 'sourceEventSeqs', [9999])
    const empty = new Specimen(version)
    fold(empty, empty.say({ kind: 'user' }), { sourceEventSeqs: [] })
    expect([await codesOf(later), await codesOf(empty)]).toEqual([['stale-seq-reference'], ['surface-replace-invalid']])
  })

  test('retries that lost their request header are part of that loss', async () => {
    const log = new Specimen(version, { turns: 2, retry: true })
    log.rows.splice(0, log.indexOf('tool/result'))
    expect((await log.mend()).codes).toEqual(['lost-prefix'])
  })
})

test('an answer without a step number has invalid settlement fields', async () => {
  const log = new Specimen(4)
  log.set('assistant/message', 'data.step', undefined)
  expect(await log.mend()).toMatchObject({ codes: ['settlement-fields-invalid'], rows: log.original })
})

test('an empty call id is one finding, with its copy in the stream', async () => {
  const { header, rows } = new Specimen(3)
  const id = rows.find(({ type }) => type === 'tool/call').data.callId
  expect((await mend(header, JSON.parse(JSON.stringify(rows).replaceAll(id, '')))).codes).toEqual([
    'tool-call-id-empty',
  ])
})

test('a compaction that takes in the system head is one finding', async () => {
  const log = new Specimen(4, { turns: 2, compactEvery: 1 })
  const { seq } = log.row('system/message')
  log.set('compaction/summary', 'data.shadowedRange.start', seq)
  log.rows[log.indexOf('compaction/summary') + 1].surfaceOp.startSeq = seq
  expect(await log.mend()).toMatchObject({ codes: ['compaction-span-invalid'], rows: log.original })
})

test('a lost start is one finding although a compaction covered it', async () => {
  const log = new Specimen(4, { turns: 2, compactEvery: 1 })
  log.rows.splice(0, log.indexOf('tool/result'))
  expect((await log.mend()).codes).toEqual(['lost-prefix'])
})

test.for([
  [0, 'tool/call', 'data.arguments', undefined, 'legacy-member-missing'],
  [4, 'tool/result', 'data.message.source', { kind: 'user' }, 'source-kind-invalid'],
])('v%i %s with a bad %s has the code of its cause', async ([version, type, path, value, code]) => {
  const log = new Specimen(version)
  log.set(type, path, value)
  expect(await log.mend()).toMatchObject({ codes: [code], rows: log.original })
})
