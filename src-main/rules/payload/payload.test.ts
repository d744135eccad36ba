import { hash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { valueAt } from '#shared/json.ts'
import { resultPath } from '../../log/events.ts'
import { Specimen, VERSIONS } from '../../repair/specimen.ts'

const text = (text) => ({ type: 'text', text })

describe.each(VERSIONS)('v%i', (version) => {
  const result = resultPath(version).join('.')

  test.each([
    ['user/message', 'data.id', 'message-id-missing'],
    ['user/message', 'data.role', 'message-shape-invalid'],
    ['user/message', 'data.source', 'source-kind-invalid'],
    ['user/message', 'data.content', 'message-content-invalid'],
    ['assistant/message', 'data.message.source.model', 'source-kind-invalid'],
    ['tool/result', 'data.message.source', version === 4 ? 'source-kind-invalid' : 'tool-result-shape'],
    ['request/header', 'data.header.config.model', 'request-header-invalid'],
    ['request/header', 'data.reason', 'request-header-invalid'],
  ])('%s without %s is restored from the rest of the log', async (type, path, code) => {
    const log = new Specimen(version)
    log.set(type, path, undefined)
    const { opens, codes, rows } = await log.mend()
    expect([opens, codes]).toEqual([false, [code]])
    expect(rows).toEqual(log.original)
  })

  test('both copies of a message without an id get the same one, every time', async () => {
    const log = new Specimen(version)
    const queued = log.set('agent/inbox/spliced', 'data.inserted.0.id', undefined)
    const said = log.set('user/message', 'data.id', undefined)
    const { rows, summary } = await log.mend()
    expect(summary.risk).toBe('low')
    expect(rows[said].data.id).toBe(rows[queued].data.inserted[0].id)
    expect((await log.mend()).rows).toEqual(rows)
  })

  test("a tool's bare string becomes a text block", async () => {
    const log = new Specimen(version)
    const at = log.set('tool/result', `${result}.content`, 'ok')
    const { findings, rows } = await log.mend()
    expect(findings).toMatchObject([{ code: 'tool-result-shape', risk: 'low' }])
    expect(valueAt(rows[at], resultPath(version)).content).toEqual([text('ok')])
  })

  test('a result that carries an error is marked as failed', async () => {
    const log = new Specimen(version)
    const at = log.set('tool/result', 'data.error', { name: 'ToolError', code: 'FAILED' })
    const { findings, rows } = await log.mend()
    expect(findings).toMatchObject([{ code: 'tool-result-shape', risk: 'medium' }])
    expect(valueAt(rows[at], resultPath(version)).isError).toBe(true)
  })

  test("a result in another format's layout is converted", async () => {
    const log = new Specimen(version)
    log.set('tool/result', 'data.message', new Specimen(version === 4 ? 3 : 4).row('tool/result').data.message)
    const { rows } = await log.mend()
    const at = log.indexOf('tool/result')
    expect(valueAt(rows[at], resultPath(version)).content).toEqual(
      valueAt(log.original[at], resultPath(version)).content,
    )
  })

  test('a turn without a reason blanks the view from v3, and is refused before', async () => {
    const log = new Specimen(version)
    log.set('turn/end', 'data.reason', null)
    const { opens, codes, rows } = await log.mend()
    expect([opens, codes]).toEqual([version >= 3, ['turn-end-reason-invalid']])
    expect(rows.at(-1).data.reason).toEqual({ kind: 'interrupted' })
  })

  test('a custom source kind is retired before v3, and legal after', async () => {
    const log = new Specimen(version)
    log.say({ kind: 'at-file-mention', path: 'a.ts', plugin: 'mentions' })
    const { findings, rows } = await log.mend()
    if (version >= 3) return expect(findings).toEqual([])
    expect(findings).toMatchObject([{ code: 'source-kind-retired', risk: 'low', culprit: 'mentions' }])
    expect(findings[0].dropped.map(({ value }) => value)).toEqual(['"mentions"', '"a.ts"'])
    expect(rows.at(-1).data.source).toEqual({ kind: 'plugin', plugin: 'at-file-mention' })
  })

  test('a block of a plugin survives as text where the format has no place for it', async () => {
    const log = new Specimen(version)
    const block = { type: 'video', url: 'clip.mp4' }
    log.say({ kind: 'user' }, [block])
    expect((await log.mend()).rows.at(-1).data.content).toEqual([version < 3 ? text(JSON.stringify(block)) : block])
  })

  test('token counts come back from the stream, with which v4 is not compared', async () => {
    const log = new Specimen(version)
    log.set('assistant/message', 'data.usage', {})
    expect((await log.mend()).rows).toEqual(version === 4 ? log.rows : log.original)
  })
})

test.each([
  ['notes', 'plugin:notes', 'notes'],
  ['tools-ptc', 'ptc-mode', undefined],
  ['@deepseek-ai/dsh-system-prompt', 'runtime-context', undefined],
  ['webhook', 'webhook', undefined],
])('in v4 plugin %s becomes kind %s', async (plugin, kind, culprit) => {
  const log = new Specimen(4)
  log.say({ kind: 'plugin', plugin, form: 'relay' })
  const { findings, rows } = await log.mend()
  expect([findings[0].code, findings[0].culprit]).toEqual(['source-kind-invalid', culprit])
  expect(rows.at(-1).data.source).toEqual({ kind, form: 'relay' })
})

test.each([
  [{ form: 'instructions', summary: 's' }, 'notice'],
  [{ form: 'notice', sections: [] }, 'snapshot'],
  [{ form: 'notice', sections: [], summary: 's' }, undefined],
  [{ form: 'snapshot' }, undefined],
])('the hints %j get the form %s and all stay', async (hints, form) => {
  const log = new Specimen(0)
  log.say({ kind: 'plugin', plugin: 'memory', ...hints })
  const { codes, rows } = await log.mend()
  expect(codes).toEqual(['source-form-mismatch'])
  expect(rows.at(-1).data.source).toEqual({ kind: 'plugin', plugin: 'memory', ...hints, form })
})

describe('embedded streams', () => {
  test.each([2, 3, 4])('a missing one is empty in v%i', async (version) => {
    const log = new Specimen(version)
    const at = log.set('assistant/message', 'data.stream', undefined)
    const { codes, rows } = await log.mend()
    expect([codes, rows[at].data.stream]).toEqual([['settlement-fields-invalid'], []])
  })

  test('an edited answer stays, and its stream goes', async () => {
    const log = new Specimen(3)
    const at = log.set('assistant/message', 'data.message.content', [text('Edited.')], -1)
    const { findings, rows } = await log.mend()
    expect(findings).toMatchObject([{ code: 'stream-disagrees', risk: 'medium' }])
    expect(rows[at].data).toMatchObject({ message: { content: [text('Edited.')] }, stream: [] })
  })

  test('a record with an extra member is mended, not dropped', async () => {
    const log = new Specimen(2)
    log.set('assistant/message', 'data.stream.1.extra', 1)
    expect((await log.mend()).rows).toEqual(log.original)
  })

  test.each([0, 3])('an answer that lost its calls gets them back in v%i', async (version) => {
    const log = new Specimen(version)
    log.set('assistant/message', 'data.message.content', [])
    expect((await log.mend()).rows).toEqual(log.original)
  })
})

describe('the frozen payloads', () => {
  async function mendRow(type, data, version = 0) {
    const log = new Specimen(version)
    log.append(type, data)
    const { findings, rows } = await log.mend()
    return { findings, data: rows.length > log.original.length ? rows.at(-1).data : undefined }
  }

  test('an inert extra member is low risk, and any other medium', async () => {
    expect(await mendRow('permission/preset', { preset: 'p', origin: 'ui' })).toMatchObject({
      findings: [
        { id: 'legacy-extra-member:origin', risk: 'low', dropped: [{ path: ['data', 'origin'], value: '"ui"' }] },
      ],
    })
    expect((await mendRow('plan/mode', { active: true, signature: 's' })).findings[0].risk).toBe('medium')
  })

  test('a signature leaves the message and its chunk, which still agree', async () => {
    const log = new Specimen(0)
    log.set('assistant/message', 'data.message.content.0.thoughtSignature', 's')
    log.rows.find((row) => row.data.chunk?.type === 'block-end').data.chunk.block.thoughtSignature = 's'
    const { findings, rows } = await log.mend()
    expect(findings).toMatchObject([{ id: 'legacy-extra-member:thoughtSignature', risk: 'medium', count: 2 }])
    expect(rows).toEqual(log.original)
  })

  test('a descriptor gets version 3', async () => {
    const descriptor = { version: 2, mode: 'one-shot', provider: 'spawn' }
    expect(await mendRow('subagent/descriptor', descriptor)).toMatchObject({
      findings: [{ code: 'descriptor-version', risk: 'medium' }],
      data: { ...descriptor, version: 3 },
    })
  })

  test('every bad field of a row is mended, and the first is named exactly', async () => {
    const todos = [{ content: 'a', status: 'completed' }, { content: 7, status: 'later' }, { status: 'pending' }]
    const { findings, data } = await mendRow('todo/write', { todos })
    expect(findings[0].places[0].path).toEqual(['data', 'todos', 1, 'content'])
    expect(data.todos).toEqual([todos[0], { content: '7', status: 'pending' }, { content: '', status: 'pending' }])
  })

  test('a garbled permission never becomes a wider one', async () => {
    expect((await mendRow('sandbox/mode', { mode: 'x' })).data).toEqual({ mode: 'read-only' })
    expect((await mendRow('approval/decided', { id: 'a', outcome: 7 })).data.outcome).toBe('cancelled')
  })

  test('a setting is set aside rather than made up', async () => {
    expect(await mendRow('model/selection', { provider: 'p', model: null })).toMatchObject({ data: undefined })
  })

  test('what v2 added is checked too', async () => {
    const item = { messageId: 'm', rating: 'positive', version: 'v', createdAt: 1, updatedAt: 1 }
    const { data } = await mendRow('feedback/message-put', { sessionId: 's', item: { ...item, note: null } }, 2)
    expect(data.item).toEqual(item)
  })

  test('a source that cannot be mended keeps its name and its message', async () => {
    const log = new Specimen(2)
    log.say({ kind: 'session-reference', form: 'recall', version: 1, references: [] })
    const { source, content } = (await log.mend()).rows.at(-1).data
    expect([source, content]).toEqual([{ kind: 'plugin', plugin: 'session-reference' }, [text('Noted.')]])
  })
})

test.each([
  [0, 'file'],
  [2, 'tool-call'],
  [3, 'tool-result'],
  [4, 'tool-removal'],
])('text that v%i refuses under the label %s stays as text', async (version, type) => {
  const log = new Specimen(version)
  log.say({ kind: 'user' }, [{ type, text: 'Keep this.' }])
  const { opens, rows } = await log.mend()
  expect([opens, rows.at(-1).data.content]).toEqual([false, [text('Keep this.')]])
})

test('an image in a v4 system message may have members that DSH does not know', async () => {
  const log = new Specimen(4)
  const size = { width: 1, height: 1, unit: 'px' }
  const attachment = { attachmentId: 'a', mediaType: 'image/png', bytes: 1, ...size, originalDimensions: size }
  log.set('system/message', 'data.message.content', [{ type: 'image', attachment }])
  expect((await log.mend()).opens).toBe(true)
})

test("a v3 result in v4's layout opens, and is put back in its wrapper", async () => {
  const log = new Specimen(3)
  const { message } = log.row('tool/result').data
  const [{ toolCallId, content, isError }] = message.content
  Object.assign(message, { role: 'tool', toolCallId, content, isError })
  const { opens, codes, rows } = await log.mend()
  expect([opens, codes, rows]).toEqual([true, ['tool-result-shape'], log.original])
})

test('before v3, a message gives up the id that migration makes for the system prompt', async () => {
  const log = new Specimen(2)
  const anchor = ['session-format-v2-to-v3', log.header.id, log.row('step/start').seq, 'step/start']
  const digest = hash('sha256', JSON.stringify(anchor))
  log.set('assistant/message', 'data.message.id', `v2-to-v3-system-${digest}`)
  const { opens, rows } = await log.mend()
  expect([opens, rows[log.indexOf('assistant/message')].data.message.id]).toEqual([false, `repaired-${digest}`])
})
