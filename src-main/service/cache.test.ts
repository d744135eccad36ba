import { appendFileSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { writeOldFile } from '../demo/write.ts'
import { runInline } from '../worker/inline.ts'
import { buildDigest, digestOfCode } from './digest.ts'
import { createSessionService } from './sessions.ts'
import { TestHome } from './testing.ts'

vi.mock('./digest.ts', { spy: true })

/** One start of the program: the verdicts, and the sessions that it had to read for them. */
async function start(home, knownTypes, callers = 1) {
  const read = []
  const run = (task, input, options) => {
    if (task === 'diagnose') read.push(...input.jobs.map((job) => job.surroundings.folderId))
    return runInline(task, input, options)
  }
  const referee = async () => knownTypes && { knownTypes }
  const service = createSessionService({
    dataFolder: home.dataFolder,
    emit() {},
    run,
    runLight: run,
    lanes: 1,
    referee,
  })
  const { entries } = await service.list(home.root)
  const ask = () => service.diagnoseAll(entries.map((entry) => entry.path))
  const sessions = (await Promise.all(Array.from({ length: callers }, ask))).flat()
  return { read: read.sort(), sessions, verdicts: Object.fromEntries(sessions.map((s) => [s.id, s.verdict])) }
}

test('an unchanged store is answered alike without reading a log', async () => {
  const home = new TestHome()
  await home.add('a')
  await home.add('b', { bytes: appendZeros })
  const cold = await start(home)
  const warm = await start(home)
  expect([cold.read, warm.read]).toEqual([['a', 'b'], []])
  expect(warm.sessions).toEqual(cold.sessions)
})

test('callers that ask at the same time share one reading', async () => {
  const home = new TestHome()
  await home.add('a', { bytes: appendZeros })
  const { read, sessions } = await start(home, undefined, 3)
  expect([read, sessions.map(({ verdict }) => verdict)]).toEqual([['a'], Array(3).fill('repairable')])
})

test('a log changed in place is read again, though its size and time are the same', async () => {
  const home = new TestHome()
  const modifiedAt = 1_700_000_000_000
  const path = await home.add('a', { modifiedAt })
  await home.add('b')
  await start(home)
  await writeOldFile(path, readFileSync(path).fill(0, statSync(path).size - 50), modifiedAt)
  expect(await start(home)).toMatchObject({ read: ['a'], verdicts: { a: 'repairable', b: 'ok' } })
})

test('another build, or another referee, reads everything again', async () => {
  const home = new TestHome()
  await home.add('a')
  await start(home)
  expect((await start(home, ['plugin/new'])).read).toEqual(['a'])
  await start(home)
  vi.mocked(buildDigest).mockReturnValue('another')
  expect((await start(home)).read).toEqual(['a'])
  vi.mocked(buildDigest).mockRestore()
})

test('the digest of a build follows its code', () => {
  const { scratch } = new TestHome()
  const digestWith = (code) => (writeFileSync(join(scratch, 'rule.js'), code), digestOfCode([scratch]))
  expect(digestWith('a < b')).not.toBe(digestWith('a > b'))
  expect(digestWith('a < b')).toBe(digestWith('a < b'))
})

test('an attachment that comes or goes changes the verdict of the session that cites it', async () => {
  const home = new TestHome()
  const digest = 'ab'.repeat(32)
  const attachment = { attachmentId: `sha256:${digest}`, mediaType: 'image/png', bytes: 3, width: 1, height: 1 }
  const rows = (session) =>
    session.rows.findLast((row) => row.type === 'user/message').data.content.push({ type: 'image', attachment })
  await home.add('a', { rows })
  await home.add('b')
  const file = join(home.home, 'attachments/v1/objects/ab', digest)
  mkdirSync(dirname(file), { recursive: true })
  expect((await start(home)).verdicts.a).toBe('repairable')
  writeFileSync(file, 'png')
  expect(await start(home)).toMatchObject({ read: ['a'], verdicts: { a: 'ok' } })
  rmSync(file)
  expect((await start(home)).verdicts.a).toBe('repairable')
})

test('looking puts no cache into a store that holds the data folder', async () => {
  const home = new TestHome()
  await home.add('a')
  const before = home.files()
  await expect(start({ root: home.root, dataFolder: join(home.root, 'data') })).rejects.toMatchObject({
    failure: { code: 'data-inside-store' },
  })
  expect(home.files()).toEqual(before)
})

test('a damaged or unwritable cache costs only time', async () => {
  const home = new TestHome()
  await home.add('a')
  await start(home)
  const folder = join(home.dataFolder, 'cache')
  for (const name of readdirSync(folder)) appendFileSync(join(folder, name), '\n{"format":1,"rec')
  await home.add('b')
  expect((await start(home)).read).toEqual(['b'])
  expect((await start(home)).read).toEqual([])
  rmSync(folder, { recursive: true })
  writeFileSync(folder, '')
  expect((await start(home)).verdicts).toEqual({ a: 'ok', b: 'ok' })
})
