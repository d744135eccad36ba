import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { exportToFile } from '../../export/save.ts'
import { messageOf } from '../../log/events.ts'
import { openStored } from '../../log/stored.ts'
import { diagnoseLog, planRepair } from '../../repair/plan.ts'
import { stagePlan } from '../../repair/stage.ts'
import { TestHome } from '../../service/testing.ts'
import { checkRepack, saveRepacked } from './check.ts'

const rowsOf = async (path) => (await Array.fromAsync((await openStored(path)).rows())).flat().map(({ value }) => value)
const said = (rows) => rows.filter(({ surfaceOp }) => surfaceOp).map((row) => messageOf(row).content)
const last = (rows, type) => rows.findLast((row) => row.type === type)
const lastText = (rows, type) => messageOf(last(rows, type)).content.findLast((block) => block.type === 'text')

async function exported(options = {}, redact = false) {
  const home = new TestHome()
  const path = await home.add('session-a', options)
  const file = join(home.scratch, '编辑 a.jsonl')
  await exportToFile({ path, surroundings: {}, language: 'en', format: 'jsonl', out: file, redact })
  const job = { file, original: { entry: { path }, surroundings: {} } }
  const text = readFileSync(file, 'utf8')
  return {
    ...{ home, path, file, job, text },
    edit(change) {
      const [header, ...rows] = text
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
      const lines = [header, ...(change(rows, header) ?? rows)]
      writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
      return lines.slice(1)
    },
    /** The import as the store would stage it. */
    async imported() {
      const { transform } = await checkRepack(job)
      const plan = await planRepair(path, {}, { transform })
      const staged = join(home.scratch, 'staged.zstd')
      const chunks = []
      const write = async (chunk) => void chunks.push(Buffer.from(chunk))
      const finish = async () => writeFileSync(staged, Buffer.concat(chunks))
      await stagePlan(plan, { path: staged, name: 'staged.zstd', write, finish })
      expect(await diagnoseLog(staged, {})).toMatchObject({ opens: true, findings: [] })
      return { ...plan.summary, rows: await rowsOf(staged) }
    },
  }
}

describe.each([0, 1, 2, 3, 4])('format v%i', (version) => {
  test.each(['user/message', 'assistant/message'])('a reworded %s keeps its new words', async (type) => {
    const session = await exported({ version })
    let old
    const rows = session.edit((rows) => {
      old = lastText(rows, type).text
      // Of the same length, so that the original's frame would fit.
      lastText(rows, type).text = `#${old.slice(1)}`
    })
    const result = await session.imported()
    expect(said(result.rows)).toEqual(said(rows))
    expect(result).toMatchObject({ risk: 'high', setAside: [{ type }] })
  })

  test('a deleted turn stays deleted, and is named', async () => {
    const session = await exported({ version })
    const starts = (rows) =>
      rows.flatMap(({ type }, at) => (type === 'agent/inbox/spliced' && rows[at].data.inserted?.length ? at : []))
    const rows = session.edit((rows) => rows.toSpliced(starts(rows)[1], starts(rows)[2] - starts(rows)[1]))
    const result = await session.imported()
    expect(said(result.rows)).toEqual(said(rows))
    expect(result.rows.filter(({ type }) => type === 'turn/start').map(({ data }) => data.turn)).toEqual([1, 2])
    expect(result.risk).toBe('high')
    expect(result.setAside[0].type).toBe('user/message')
  })

  test('a deleted result is reported as introduced, and mended', async () => {
    const session = await exported({ version })
    session.edit((rows) => rows.filter((row) => row !== last(rows, 'tool/result')))
    const { introduced, gone } = await checkRepack(session.job)
    expect([introduced.map(({ code }) => code), gone]).toEqual([['tool-call-unanswered'], []])
    expect(await session.imported()).toMatchObject({ risk: 'high', setAside: [{ type: 'tool/result' }] })
  })
})

test('an edit outside the conversation needs no high-risk consent, and no edit changes nothing', async () => {
  const session = await exported()
  const { transform } = await checkRepack(session.job)
  expect((await planRepair(session.path, {}, { transform })).summary.risk).toBeUndefined()
  const rows = session.edit((rows) => void (last(rows, 'session/title').data.title = '新标题'))
  await expect(planRepair(session.path, {}, { transform })).rejects.toThrow('has changed since')
  expect(await session.imported()).toMatchObject({ risk: 'medium', rows, changes: { changed: 1, removed: 0 } })
})

test('a fault that the edit cures is gone, and one it leaves is unchanged', async () => {
  const session = await exported({ rows: ({ rows }) => void (last(rows, 'turn/end').data.reason = 7) })
  const { unchanged } = await checkRepack(session.job)
  expect(unchanged).toHaveLength(1)
  session.edit((rows) => void (last(rows, 'turn/end').data.reason = { kind: 'completed' }))
  expect(await checkRepack(session.job)).toMatchObject({
    introduced: [],
    gone: [{ id: unchanged[0].id }],
    unchanged: [],
  })
})

test('CRLF, a BOM, blank lines and a missing last newline give the same bytes', async () => {
  const { home, file, job, text } = await exported()
  const variants = [
    text,
    text.replaceAll('\n', '\r\n'),
    `\ufeff${text}`,
    `\n${text.replaceAll('\n', '\n \n')}  `,
    text.trimEnd(),
    `\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n').trimEnd()}`,
  ]
  const written = new Set()
  for (const [at, variant] of variants.entries()) {
    writeFileSync(file, variant)
    expect(await checkRepack(job)).toMatchObject({ introduced: [], gone: [], unchanged: [] })
    const { path } = await saveRepacked({ ...job, out: join(home.scratch, `${at}.zstd`) })
    written.add(readFileSync(path, 'base64'))
  }
  expect(written.size).toBe(1)
})

test('a line that cannot be read is refused by its number', async () => {
  const { file, job, text } = await exported()
  const lines = text.trimEnd().split('\n')
  for (const [bytes, message] of [
    [`\n${lines.with(3, lines[3].slice(0, -1)).join('\n')}`, 'Line 5 of'],
    [text.trimEnd().slice(0, -1), `Line ${lines.length} of`],
    [Buffer.from(`${lines[0]}\n{"type":"\xd6\xd0"}\n`, 'latin1'), 'not UTF-8'],
    [Buffer.from(`\ufeff${text}`, 'utf16le'), 'saved as UTF-8'],
  ]) {
    writeFileSync(file, bytes)
    await expect(checkRepack(job)).rejects.toThrow(message)
  }
})

test('a redacted export may become a new file, but never replace its original', async () => {
  const session = await exported({}, true)
  await expect(session.imported()).rejects.toThrow('redacted export')
  const { path } = await saveRepacked({ ...session.job, out: join(session.home.scratch, 'new.jsonl') })
  expect(readFileSync(path, 'utf8')).not.toContain('redactedExport')
  expect(await diagnoseLog(path, {})).toMatchObject({ opens: true, findings: [] })
})

test('another session’s file is refused, and nothing is saved into a store', async () => {
  const session = await exported()
  session.edit((_, header) => void (header.id = 'session-b'))
  await expect(session.imported()).rejects.toThrow('another “id”')
  const out = join(session.home.root, 'stray.jsonl')
  await expect(saveRepacked({ ...session.job, out })).rejects.toThrow('inside a DSH sessions folder')
  expect(existsSync(out)).toBe(false)
})

test('an export whose original has been emptied can still become a new log', async () => {
  const { home, path, job } = await exported()
  writeFileSync(path, '')
  expect(await checkRepack(job)).toMatchObject({ publishable: true, refusal: { code: 'empty-file' } })
  const saved = await saveRepacked({ ...job, out: join(home.scratch, 'new.zstd') })
  expect(await diagnoseLog(saved.path, {})).toMatchObject({ verdict: 'ok', turns: 3 })
})
