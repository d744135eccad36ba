import { execFile } from 'node:child_process'
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { LANGUAGES } from '#shared/language.ts'
import { appendZeros } from '../demo/faults/bytes.ts'
import { loseToolResult } from '../demo/faults/rows.ts'
import { TestHome } from '../service/testing.ts'
import { shellWord } from './format.ts'
import { findingsManual, manualPage } from './manual.ts'

function run(home, args, env = {}) {
  const options = {
    maxBuffer: 2 ** 26,
    env: {
      NODE_COMPILE_CACHE: join(import.meta.dirname, '../../node_modules/.cache/node'),
      DSH_HOME: home.home,
      DSH_WORKBENCH_DATA: home.dataFolder,
      LANG: 'en_US.UTF-8',
      ...env,
    },
  }
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [join(import.meta.dirname, 'main.ts'), ...args, '--no-referee'],
      options,
      (error, out, err) => resolve({ exit: error?.code ?? 0, out, err }),
    )
  })
}

async function json(home, ...args) {
  const { exit, out } = await run(home, [...args, '--json'])
  return { exit, ...JSON.parse(out) }
}

test('diagnose, dry run, repair and rollback of a store', async () => {
  const home = new TestHome()
  const path = await home.add('session-low', { bytes: appendZeros })
  await home.add('session-medium', { rows: loseToolResult, modifiedAt: 1e12 })
  const files = home.files()
  expect(await json(home, 'diagnose')).toMatchObject({
    exit: 1,
    store: { findings: [] },
    sessions: [
      { id: 'session-low', path, formatVersion: 4, verdict: 'repairable', opens: false },
      { findings: [{ code: 'tool-call-unanswered', severity: 'error', risk: 'medium' }] },
    ],
  })

  const dry = await run(home, ['repair', 'medium'])
  expect([dry.exit, dry.out]).toEqual([1, expect.stringMatching(/tool-call-unanswered[^]*dry run/)])
  expect(home.files()).toEqual(files)

  const batch = await json(home, 'repair', '--all', '--apply')
  expect(batch).toMatchObject({ exit: 1, outcomes: [{ reason: { code: 'needs-consent' } }, { status: 'repaired' }] })
  const single = await run(home, ['repair', 'medium', '--apply'], { LANG: 'zh_CN.UTF-8' })
  expect([single.exit, single.out]).toEqual([0, expect.stringMatching(/已修复[^]*完全退出 DSH[^]*rollback --batch/)])
  expect(await json(home, 'scan')).toMatchObject({ exit: 0, totals: { ok: 2 } })

  const other = new TestHome()
  await other.add('a')
  expect(await json(home, 'rollback', '--all', '--root', other.root)).toEqual({ exit: 0, outcomes: [] })
  expect(await json(home, 'rollback', '--batch', batch.batchId)).toMatchObject({ exit: 0, outcomes: [{ path }] })
  expect((await run(home, ['rollback', 'medium'])).exit).toBe(0)
  expect(home.files()).toEqual(files)
})

test('bad input exits with 2, names its cause and changes nothing', async () => {
  const home = new TestHome()
  await home.add('a', { bytes: appendZeros })
  const empty = join(home.scratch, 'empty')
  mkdirSync(empty)
  const files = home.files()
  const cases = [
    ['usage', 'repair', 'a', '--withdraw', 'x'],
    ['nothing-chosen', 'repair', '--apply'],
    ['no-such-session', 'repair', 'a', 'b', '--apply'],
    ['no-such-finding', 'repair', 'a', '--apply', '--skip', 'zero-fill'],
    ['successor-needs-referee', 'repair', '--all', '--apply', '--strategy', 'successor'],
    ['no-such-path', 'scan', '--root', join(empty, 'absent')],
    ['no-sessions', 'diagnose', empty],
    ['nothing-to-undo', 'rollback', 'a'],
  ]
  const answers = await Promise.all(cases.map(([, ...args]) => json(home, ...args)))
  expect(answers.map(({ exit, error }) => [exit, error?.code])).toEqual(cases.map(([code]) => [2, code]))
  expect(home.files()).toEqual(files)
})

test('a file that is no log is named as such, and log text cannot drive the terminal', async () => {
  const home = new TestHome()
  const path = await home.add('a', { title: '\u001b[2J\u009b\u202eerased' })
  const junk = join(home.scratch, '笔记 1.jsonl')
  writeFileSync(junk, 'plain words\n')
  const { exit, out } = await run(home, ['diagnose', dirname(path), junk])
  expect(exit).toBe(1)
  expect(out).toContain('\\u001b[2J\\u009b\\u202eerased')
  expect(out).toBe(stripVTControlCharacters(out))
  expect(out).toMatch(/unreadable.*笔记 1/)
})

test("rules finds a finding from DSH's pasted error, and long output arrives whole", async () => {
  const home = new TestHome()
  const pasted = 'stored log is corrupt: Error: corrupt Zstandard session log: invalid frame magic at byte 5120'
  const [found, manual] = await Promise.all([
    json(home, 'rules', pasted),
    run(home, ['rules', '--markdown', '--lang', 'zh-CN']),
  ])
  expect(found.rules.map(({ code }) => code)).toContain('zero-fill-tail')
  expect(manual.out).toBe(findingsManual('zh-CN'))
})

test.each(LANGUAGES)('the %s page of findings is current (npm run docs)', (language) => {
  const page = readFileSync(join(import.meta.dirname, '../..', manualPage(language)), 'utf8')
  expect(page.replaceAll('\r\n', '\n') === findingsManual(language)).toBe(true)
})

test.each([
  ['会话-1', 'linux', '会话-1'],
  ["it's $HOME", 'linux', `'it'\\''s $HOME'`],
  ['C:\\my logs', 'win32', '"C:\\my logs"'],
  ["$env:x'", 'win32', "'$env:x'''"],
])('%s is one word in a suggested command on %s', (word, platform, quoted) => {
  expect(shellWord(word, platform)).toBe(quoted)
})

test('repairing a sound session names the file that blocks it', async () => {
  const home = new TestHome()
  const stray = join(dirname(dirname(await home.add('a'))), 'notes.jsonl')
  writeFileSync(stray, '{}\n')
  for (const flags of [[], ['--apply']]) {
    expect(await json(home, 'repair', 'a', ...flags)).toMatchObject({
      exit: 1,
      outcomes: [{ id: 'a', reason: { code: 'blocked-by-store', params: { file: stray } } }],
    })
  }
})

test('repairing a renamed log says how to put it back', async () => {
  const home = new TestHome()
  const log = await home.add('a')
  renameSync(log, `${log}.bak`)
  expect(await run(home, ['repair', 'a'])).toMatchObject({
    exit: 1,
    out: expect.stringContaining('--accept log-name-ignored'),
  })
})
