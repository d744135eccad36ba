import { spawnSync } from 'node:child_process'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { TestHome } from '../../service/testing.ts'

function run(home: TestHome, ...args: string[]) {
  const env = { HOME: home.scratch, DSH_HOME: home.home, DSH_WORKBENCH_DATA: home.dataFolder }
  const words = [join(import.meta.dirname, '../main.ts'), ...args, '--no-referee', '--json']
  const { stdout, status } = spawnSync(process.execPath, words, { env, encoding: 'utf8' })
  return { exit: status, ...JSON.parse(stdout) }
}

test('shrink writes only with --apply, compact adds a session, and rename-tool checks its names', async () => {
  const home = new TestHome()
  const path = await home.add('session-a')
  const before = home.files()
  const { weight, applied } = run(home, 'shrink', 'a')
  expect([applied, home.files()]).toEqual([false, before])
  expect(run(home, 'shrink', 'a', '--apply').exit).toBe(0)
  expect(statSync(path).size).toBe(weight.shrunkSize)
  const { newId, outcomes } = run(home, 'compact', 'a', '--keep-last-turns', '2', '--apply')
  expect(outcomes).toMatchObject([{ after: { id: newId, turns: 2, verdict: 'ok' } }])
  expect(run(home, 'rename-tool', 'a', 'bash', 'nope')).toMatchObject({ exit: 2, error: { code: 'tool-not-declared' } })
}, 60_000)

test('repack finds the original by its header, and takes conversation out only with consent', async () => {
  const home = new TestHome()
  const path = await home.add('session-a')
  const original = readFileSync(path)
  const file = join(home.scratch, 'a.jsonl')
  run(home, 'export', 'a', '--out', file, '--no-redact')
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^\{"type":"tool\/result".*$/m, ''))
  expect(run(home, 'repack', file, '--apply')).toMatchObject({
    exit: 1,
    findings: { introduced: [{ code: 'tool-call-unanswered' }] },
    outcomes: [{ reason: { code: 'needs-consent' } }],
  })
  expect(readFileSync(path)).toEqual(original)
  expect(run(home, 'repack', file, '--apply', '--include-high-risk')).toMatchObject({
    exit: 0,
    outcomes: [{ after: { verdict: 'ok' } }],
  })
}, 60_000)
