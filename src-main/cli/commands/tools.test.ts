import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { TestHome } from '../../service/testing.ts'

function start(home: TestHome, ...args: string[]) {
  const env = { HOME: home.scratch, DSH_HOME: home.home, DSH_WORKBENCH_DATA: home.dataFolder, LANG: 'en' }
  const child = spawn(process.execPath, [join(import.meta.dirname, '../main.ts'), ...args, '--no-referee'], { env })
  onTestFinished(() => void child.kill())
  return child
}

async function finish(home: TestHome, ...args: string[]) {
  const child = start(home, ...args)
  const [out, [exit]] = await Promise.all([text(child.stdout), once(child, 'exit')])
  return { out, exit }
}

test('demo writes into the data folder, refuses the real home, and removes what it wrote', async () => {
  const home = new TestHome()
  const { out, exit } = await finish(home, 'demo', '--scenario', 'pile-up', '--id', 'mine', '--json')
  const { root, sessions } = JSON.parse(out)
  expect([exit, root]).toEqual([0, join(home.dataFolder, 'demo', 'sessions')])
  expect(sessions).toMatchObject([{ id: 'mine', scenario: 'pile-up', verdict: 'repairable' }])
  expect((await finish(home, 'demo', '--dsh-home', home.home)).exit).toBe(2)
  writeFileSync(join(home.scratch, 'file'), '')
  expect((await finish(home, 'demo', '--root', join(home.scratch, 'file'), '--json')).out).toContain('name-taken')
  expect(await finish(home, 'demo', '--remove')).toEqual({ exit: 0, out: 'Demo sessions removed: 1\n' })
  expect([root, home.home].map(existsSync)).toEqual([false, false])
})

test('export prints redacted text, and takes the format of a file from its name', async () => {
  const home = new TestHome()
  await home.add('session-a', { title: 'Notes in /home/alice/shop' })
  expect(JSON.parse((await finish(home, 'export', 'a', '--json')).out)).toMatchObject({
    format: 'md',
    text: expect.stringMatching(/^# Notes in \/home\/REDACTED\/shop\n/),
    redactions: 1,
  })
  const out = join(home.scratch, 'a.html')
  expect((await finish(home, 'export', 'a', '--out', out, '--no-redact')).exit).toBe(0)
  expect(readFileSync(out, 'utf8')).toContain('<h1>Notes in /home/alice/shop</h1>')
})

test('health --watch prints a new fault, and health then exits with 1', async () => {
  const home = new TestHome()
  const path = await home.add('session-a')
  const lines = createInterface(start(home, 'health', '--watch', '--json').stdout)[Symbol.asyncIterator]()
  const next = async () => JSON.parse((await lines.next()).value)
  expect(await next()).toMatchObject({ id: 'session-a', opens: true, occupancy: { state: 'measured' } })
  appendFileSync(path, Buffer.alloc(64))
  expect(await next()).toMatchObject({ opens: false, faults: [{ code: 'zero-fill-tail' }] })
  expect(await finish(home, 'health', 'a')).toEqual({
    exit: 1,
    out: expect.stringContaining('DSH will not load this session again'),
  })
})
