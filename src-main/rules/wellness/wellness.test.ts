import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { valueAt } from '#shared/json.ts'
import { messageOf, pluginSource, replaceKeys, resultPath } from '../../log/events.ts'
import { Specimen, VERSIONS } from '../../repair/specimen.ts'

const text = (text) => ({ type: 'text', text })
const image = {
  type: 'image',
  attachment: { attachmentId: `sha256:${'ab'.repeat(32)}`, mediaType: 'image/png', bytes: 9, width: 1, height: 1 },
}
const idsOf = async (log, surroundings) => (await log.mend({}, surroundings)).findings.map(({ id }) => id)

function fold(log, seqs) {
  const { version } = log.header
  const [start, end] = replaceKeys(version)
  const surfaceOp = { op: 'replace', [start]: seqs[0], [end]: seqs.at(-1) }
  return log.say(pluginSource('folder', version), [text('[folded]')], { surfaceOp, sourceEventSeqs: seqs })
}

/** Rewrites a string wherever the log repeats it. */
function replaceAll(log, from, to) {
  const [needle, replacement] = [from, to].map((value) => JSON.stringify(value).slice(1, -1))
  log.rows.splice(0, Infinity, ...JSON.parse(JSON.stringify(log.rows).replaceAll(needle, () => replacement)))
}

describe.each(VERSIONS)('v%i', (version) => {
  const result = resultPath(version).join('.')

  test('a healthy session raises nothing', async () => {
    const log = new Specimen(version, { turns: 3, ptc: true, retry: true, compactEvery: 2 })
    expect(await idsOf(log, { attachmentsFolder: null, presets: [] })).toEqual([])
  })

  test('a removal from an empty queue goes', async () => {
    const log = new Specimen(version)
    log.append('agent/inbox/spliced', { target: 'next-step', start: 0, removedCount: 1, inserted: [] })
    const { opens, codes, rows } = await log.mend()
    expect([opens, codes, rows]).toEqual([true, ['inbox-splice-invalid'], log.original])
  })

  test('a queued string becomes a message', async () => {
    const log = new Specimen(version)
    log.append('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: ['Hello'] })
    expect((await log.mend()).rows.at(-1).data.inserted).toMatchObject([{ role: 'user', content: [text('Hello')] }])
  })

  test.each([0, 1])('a lost message comes back from the inbox (removals lost with it: %i)', async (removals) => {
    const log = new Specimen(version, { turns: 2 })
    const said = log.rows.findLast((row) => row.type === 'user/message' && row.data.source.kind === 'user')
    const lost = [said, log.row('agent/inbox/spliced', -1)].slice(0, removals + 1)
    log.rows.splice(0, Infinity, ...log.rows.filter((row) => !lost.includes(row)))
    const { codes, rows } = await log.mend()
    expect(codes).toEqual(['seq-hole'])
    expect(rows.filter((row) => row.data.id === said.data.id).map((row) => row.data)).toEqual([said.data])
    expect(rows.filter((row) => row.data.removedCount)).toHaveLength(2)
  })

  test('half a pair is replaced in an answer and its stream, and a split pair is kept', async () => {
    const log = new Specimen(version)
    const records = version < 2 ? log.rows.map((row) => row.data) : log.row('assistant/message', -1).data.stream
    const { texts } = records.findLast((record) => record.texts)
    const whole = texts.join('')
    texts.splice(0, 2, `${texts[0]}\ud83d`, `\ude00${texts[1]}\ud83d`)
    const damaged = texts.join('')
    replaceAll(log, whole, damaged)
    const { opens, codes, rows } = await log.mend()
    expect([opens, codes]).toEqual([true, ['lone-surrogate']])
    replaceAll(log, damaged, damaged.toWellFormed())
    replaceAll(log, texts[1], `${texts[1].slice(0, -1)}\ufffd`)
    expect(rows).toEqual(log.rows)
  })

  test('a call id from an earlier step is renamed everywhere', async () => {
    const log = new Specimen(version, { ptc: true })
    const [first, last] = [0, -1].map((nth) => log.row('tool/call', nth).data.callId)
    replaceAll(log, `"${last}"`.slice(1, -1), first)
    const { opens, findings, rows } = await log.mend()
    expect(opens).toBe(true)
    expect(findings).toMatchObject([{ code: 'client-identity-clash' }])
    const calls = rows.filter(({ type }) => type === 'tool/call').map(({ data }) => data.callId)
    expect(calls.at(-1)).toBe(`${first}_2`)
    expect(messageOf(rows.findLast(({ type }) => type === 'tool/result')).source.callId).toBe(`${first}_2`)
  })

  test('a copied user message gets its own id', async () => {
    const log = new Specimen(version)
    const { data } = log.row('user/message')
    log.append('user/message', data, { surfaceOp: 'append' })
    expect((await log.mend()).rows.at(-1).data).toEqual({ ...data, id: `${data.id}_2` })
  })

  test('a fold that hides a result without its call is narrowed', async () => {
    const log = new Specimen(version)
    const [answered, answer] = [log.row('tool/result', -1).seq, log.row('assistant/message', -1).seq]
    fold(log, [answered, answer])
    const { opens, findings, rows } = await log.mend()
    expect(opens).toBe(true)
    expect(findings).toMatchObject([{ code: 'wire-pair-split', culprit: 'folder' }])
    expect(Object.values(rows.at(-1).surfaceOp)).toEqual(['replace', answer, answer])
  })

  test('a split pair that a later fold covers is no fault', async () => {
    const log = new Specimen(version)
    fold(log, [log.row('assistant/message', -2).seq, fold(log, [log.row('tool/result', -1).seq])])
    expect(await idsOf(log)).toEqual([])
  })

  test('an image without its file is offloaded, or becomes a note', async () => {
    const attachmentsFolder = mkdtempSync(join(tmpdir(), 'attachments-'))
    onTestFinished(() => rmSync(attachmentsFolder, { recursive: true }))
    const log = new Specimen(version)
    const seq = log.say({ kind: 'user' }, [text('Look'), image])
    const { codes, rows } = await log.mend({}, { attachmentsFolder })
    expect(codes).toEqual(['attachment-missing'])
    const noted = { content: [text('Look'), { type: 'text' }] }
    expect(rows.at(-1).data).toMatchObject(version === 4 ? { targets: [{ seq, imageIndexes: [0] }] } : noted)
    expect(await idsOf(log, { attachmentsFolder: null })).toEqual(['attachments-folder-missing'])
    fold(log, [seq])
    expect(await idsOf(log, { attachmentsFolder })).toEqual([])
  })

  test('an empty result is advice, mended on request', async () => {
    const log = new Specimen(version)
    const at = log.set('tool/result', `${result}.content`, [])
    expect(await log.mend()).toMatchObject({ codes: [], rows: log.rows })
    const { rows } = await log.mend({ accept: ['empty-content-block'] })
    expect(valueAt(rows[at], resultPath(version)).content).toEqual([text('(no output)')])
  })

  test('cut-off arguments are wrapped on request, in the block and the call', async () => {
    const log = new Specimen(version)
    log.forgetStreams()
    const whole = log.row('tool/call').data.arguments
    replaceAll(log, whole, whole.slice(0, -3))
    log.set('tool/result', `${result}.isError`, true)
    const { findings, rows } = await log.mend({ accept: ['tool-arguments-invalid'] })
    expect(findings).toMatchObject([{ code: 'tool-arguments-invalid', severity: 'advice' }])
    expect(JSON.parse(rows[log.indexOf('tool/call')].data.arguments)).toEqual({
      incompleteArguments: whole.slice(0, -3),
    })
  })
})

describe('projections', () => {
  test('a prune names the span that its replacement covers', async () => {
    const log = new Specimen(4)
    const [one, two] = [log.say({ kind: 'user' }), log.say({ kind: 'user' })]
    log.append('compaction/prune', {
      shadowedRange: { start: one, end: one },
      shadowedSeqs: [one],
      shadowedTokenCount: 1,
    })
    fold(log, [one, two])
    const { codes, rows } = await log.mend()
    expect([codes, rows.at(-2).data.shadowedSeqs]).toEqual([['shadow-price-mismatch'], [one, two]])
  })

  test('a catalog entry loses an extra member', async () => {
    const log = new Specimen(4)
    const entry = { version: 0, childId: 'c', childCreatedAt: 1, mode: 'one-shot' }
    log.append('subagent/catalog', { ...entry, note: 1 })
    const { opens, rows } = await log.mend()
    expect([opens, rows.at(-1).data]).toEqual([true, entry])
  })

  test("a descriptor's bad field is an error, and a later build's field is not", async () => {
    const log = new Specimen(4)
    log.append('subagent/descriptor', { version: 3, mode: 'one-shot', provider: 'spawn', name: 'scout' })
    expect(await idsOf(log)).toEqual([])
    log.set('subagent/descriptor', 'data.provider', 7)
    expect(await idsOf(log)).toEqual(['descriptor-invalid'])
  })
})

describe('advice', () => {
  const failure = (error) => ({ kind: 'error', error: { message: 'Request failed', code: 'FAILED', ...error } })

  test("a content filter's suspects are the messages after the last request that succeeded", async () => {
    const log = new Specimen(4)
    const seq = log.say({ kind: 'user' })
    log.failTurn(failure({ message: '400 Content Exists Risk' }))
    const [{ code, places }] = (await log.mend()).findings
    expect([code, places.map((place) => place.seq)]).toEqual([
      'content-risk-rejected',
      [log.row('assistant/message', -1).seq, seq],
    ])
  })

  test.each([
    [{ status: 413 }, ['upload-backlog']],
    [{ code: 'CONTEXT_WINDOW_EXCEEDED' }, ['context-overflow']],
    [{ status: 400 }, ['content-unsupported-by-route']],
    [{ status: 500 }, []],
  ])('the failure %j gives %j, until a turn succeeds', async (error, ids) => {
    const log = new Specimen(4)
    log.say({ kind: 'user' }, [image])
    log.failTurn(failure(error))
    expect(await idsOf(log)).toEqual(ids)
    log.failTurn({ kind: 'completed' })
    expect(await idsOf(log)).toEqual([])
  })

  test('a message larger than the window overflows it', async () => {
    const log = new Specimen(4, { contextWindow: 50_000 })
    log.say({ kind: 'user' }, [text('word '.repeat(50_000))])
    expect((await log.mend()).findings).toMatchObject([{ code: 'context-overflow', params: { window: 50_000 } }])
  })

  test('reasoning in a user message cannot be sent', async () => {
    const log = new Specimen(4)
    log.say({ kind: 'user' }, [{ type: 'reasoning', text: 'Hmm' }])
    expect(await idsOf(log)).toEqual(['content-unsupported-by-route'])
  })

  test('calls to a tool that is gone suggest one that is not', async () => {
    const log = new Specimen(4)
    for (const { type, data } of log.rows) {
      if (type === 'request/header') data.header.tools = [{ name: 'clock', description: '', parameters: {} }]
      if (type === 'tool/call') data.name = 'gone'
      if (type === 'assistant/message') for (const block of data.message.content) block.name &&= 'gone'
      if (type === 'tool/result')
        Object.assign(data, { error: { name: 'E', code: 'UNKNOWN_TOOL' }, message: { ...data.message, isError: true } })
    }
    expect((await log.mend()).findings).toMatchObject([
      { code: 'dead-tool-loop', count: 3, params: { tool: 'gone', suggestion: 'clock' } },
    ])
  })

  test.each([
    ['repetition', text('Let me check again. '.repeat(400))],
    ['markup', text('<｜DSML｜function_calls>')],
    ['no-answer', { type: 'reasoning', text: 'Hmm' }],
  ])('an answer degenerates by %s', async (cause, block) => {
    const log = new Specimen(4)
    log.set('assistant/message', 'data.message.content', [block], -1)
    expect(await idsOf(log)).toEqual([`degenerate-output:${cause}`])
  })

  test('a turn that swallows a message points at its text', async () => {
    const log = new Specimen(4)
    const inserted = [{ id: 'lost', role: 'user', source: { kind: 'user' }, content: [text('Are you there?')] }]
    const seq = log.append('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted })
    log.append('turn/start', { turn: 2 })
    log.append('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, inserted: [] })
    expect(await idsOf(log)).toEqual([])
    log.append('turn/end', { turn: 2, reason: { kind: 'interrupted' } })
    expect((await log.mend()).findings).toMatchObject([{ code: 'turn-without-work', places: [{ seq }] }])
  })

  test('a plugin that folds its own folds is named', async () => {
    const log = new Specimen(4)
    let seq = log.say({ kind: 'user' })
    for (let round = 0; round < 3; round++) seq = fold(log, [seq])
    expect(await idsOf(log)).toEqual([])
    fold(log, [seq])
    expect((await log.mend()).findings).toMatchObject([{ code: 'folding-plugin-active', culprit: 'folder' }])
  })

  test('a preset is missing unless the migration renames it', async () => {
    const ids = [2, 3].map((version) => {
      const log = new Specimen(version)
      log.append('agent-preset/selected', { agentPreset: 'code' })
      return idsOf(log, { presets: ['ptc'] })
    })
    expect(await Promise.all(ids)).toEqual([[], ['preset-missing']])
  })

  test('a missing parent does not change the verdict', async () => {
    const { verdict, findings } = await new Specimen(4, { parentId: 'gone' }).mend({}, { parentMissing: true })
    expect([verdict, findings[0].params]).toEqual(['ok', { parent: 'gone' }])
  })

  test('a million events are too many', async () => {
    const log = new Specimen(0)
    log.cutAfter('request/context')
    const seq0 = log.rows.at(-1).seq + 1
    const data = { turn: 1, step: 1, index: 0, dt: Array(999_999).fill(0), texts: Array(1_000_000).fill('') }
    log.rows.push({ type: 'text-chunks', seq0, time0: 0, data })
    log.rows.push({ type: 'step/end', seq: seq0 + 1_000_000, time: 0, data: { turn: 1, step: 1 } })
    expect(await idsOf(log)).toEqual(['history-too-large'])
  })

  test('flat replay data is nested on request, in the message and its chunk', async () => {
    const log = new Specimen(0)
    const finish = log.rows.findIndex((row) => row.data.chunk?.type === 'finish')
    log.rows[finish].data.chunk.replayState = { kind: 'pi-ai' }
    const at = log.set('assistant/message', 'data.message.source.replayState', { kind: 'pi-ai' })
    const { rows, codes } = await log.mend({ accept: ['replay-state-flat'] })
    expect(codes).toEqual([])
    expect([rows[finish].data.chunk, rows[at].data.message.source]).toMatchObject(
      Array(2).fill({ replayState: { response: { kind: 'pi-ai' } } }),
    )
  })
})
