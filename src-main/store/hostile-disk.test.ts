import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterEach, expect, test, vi } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { disk } from './disk.ts'
import { entriesOf, isWithin } from './files.ts'
import { Entry, journalFolder } from './journal.ts'
import { receipts } from './receipts.ts'
import { recover } from './recover.ts'
import { TestStore, told } from './testing.ts'
import { undo } from './undo.ts'

const posix = test.skipIf(process.platform === 'win32')
const real = { ...disk }
afterEach(() => void Object.assign(disk, real))

const broken = { turns: 1, outputLines: 1, bytes: appendZeros }
const REHOME = { options: { transform: { kind: 'rehome', cwd: '/srv/new' } } }
const systemError = (code, path) => Object.assign(new Error(code), { code, path })

/** Lets `decide` throw in place of any write. Nothing is synced, which only a crash could tell. */
function intercept(decide) {
  for (const name of Object.keys(real)) {
    disk[name] = name.startsWith('sync')
      ? async (path) => decide(name, path)
      : (...args) => (decide(name, ...args), real[name](...args))
  }
}

test.for([
  ['ENOSPC', 'for good', 'disk-full'],
  ['EIO', 'once', 'disk-error'],
])('%s, %s, at any write of a repair or its undo loses nothing', async ([code, lasting, failure], { annotate }) => {
  const store = new TestStore()
  await store.add('a', broken)
  const session = await store.stored('a')
  const before = store.files()
  let faults = 0
  for (let failing = 0, struck = true; struck; failing++) {
    let writes = 0
    intercept((_, path) => {
      if (lasting === 'once' ? writes++ === failing : writes++ >= failing) throw systemError(code, path)
    })
    const outcome = await store.repair('a', { ...REHOME, session })
    if (outcome.originalUntouched) expect(store.files()).toEqual(before)
    const said = [told(outcome), ...(outcome.status === 'repaired' ? await store.undoAll() : [])]
    for (const word of said) expect([failure, 'unsettled', 'repaired', 'restored']).toContain(word)
    struck = writes > failing
    faults += Number(struck)

    intercept(() => undefined)
    expect(await recover(store.dataFolder)).toEqual([])
    expect(await store.undoAll()).not.toContainEqual(expect.not.stringMatching('restored'))
    expect(store.files()).toEqual(before)
    expect(entriesOf(journalFolder(store.dataFolder))).toEqual([])
    fs.rmSync(store.dataFolder, { recursive: true, force: true })
  }
  expect(faults).toBeGreaterThan(40)
  await annotate(`${faults} disk faults`)
})

test.for([
  ['the store is full', 'home', 'append', 'ENOSPC', 'disk-full'],
  ['the backup folder is full', 'dataFolder', 'append', 'ENOSPC', 'disk-full'],
  ['the session folder is read-only', 'home', 'append', 'EACCES', 'cannot-write'],
  ['another program holds the log', 'home', 'rename', 'EBUSY', 'file-in-use'],
])('%s: the message names the place, and the original is untouched', async ([, side, write, code, failure]) => {
  const store = new TestStore()
  await store.add('a', broken)
  const before = store.files()
  intercept((name, path) => {
    if (name === write && isWithin(store[side], path)) throw systemError(code, path)
  })
  const reason = { code: failure, params: { path: expect.stringContaining(store[side]) } }
  expect(await store.repair('a')).toMatchObject({ status: 'failed', originalUntouched: true, reason })
  expect(store.files()).toEqual(before)
  expect(entriesOf(join(store.dataFolder, 'backups'))).toEqual([])
})

test.for(['0-session', '.workbench-'])('a disk that garbles the file %s… is caught before publishing', async (name) => {
  const store = new TestStore()
  await store.add('a', broken)
  const before = store.files()
  disk.append = (path, data, flag) =>
    real.append(path, path.includes(name) && data.length ? Buffer.from(data).reverse() : data, flag)
  expect(told(await store.repair('a'))).toBe('copy-differs')
  expect(store.files()).toEqual(before)
})

test.for(['backing-up', 'verifying', 'the last moment'])(
  'a writer without a lock that appends at %s keeps its bytes',
  async (moment) => {
    const store = new TestStore()
    const path = await store.add('a', { ...broken, version: 0 })
    const grown = Buffer.concat([fs.readFileSync(path), Buffer.from('more')])
    intercept(
      (name, file) =>
        moment === 'the last moment' && name === 'sync' && file.endsWith('.tmp') && fs.appendFileSync(path, 'more'),
    )
    const outcome = await store.repair(
      'a',
      {},
      { onStep: (step) => step === moment && fs.appendFileSync(path, 'more') },
    )
    expect(outcome).toMatchObject({ reason: { code: 'source-changed' }, originalUntouched: true })
    expect(store.files()).toEqual({ [path]: grown.toString('base64') })
  },
)

test.for([true, false])(
  'a name that is taken at the last moment is not overwritten (hard links: %s)',
  async (links) => {
    const store = new TestStore()
    const target = (await store.add('a', { turns: 1 })).replace(/a(.session)/, 'b$1')
    intercept((name, path) => {
      if (name === 'sync' && path.endsWith('.tmp')) fs.writeFileSync(target, 'theirs')
      if (name === 'link' && !links) throw systemError('EPERM', path)
    })
    expect(told(await store.repair('a', { options: { transform: { kind: 'copy', id: 'b' } } }))).toBe('name-taken')
    expect(fs.readFileSync(target, 'utf8')).toBe('theirs')
  },
)

posix('links in the path stay links', async () => {
  const store = new TestStore()
  const path = await store.add('a', broken)
  const original = fs.readFileSync(path)
  for (const [link, name] of [
    [path, 'log'],
    [store.root, 'root'],
  ]) {
    fs.renameSync(link, join(store.scratch, name))
    fs.symlinkSync(join(store.scratch, name), link)
  }
  expect(told(await store.repair('a'))).toBe('repaired')
  expect(await store.diagnose()).toMatchObject([{ verdict: 'ok', opens: true }])
  expect(await store.undoAll()).toEqual(['restored'])
  expect([fs.lstatSync(path).isSymbolicLink(), fs.readFileSync(path)]).toEqual([true, original])
  fs.symlinkSync(store.root, join(store.scratch, 'shortcut'))
  expect(told(await store.repair('a', { dataFolder: join(store.scratch, 'shortcut', 'data') }))).toBe(
    'data-inside-store',
  )
})

test('a second workbench is kept out of a repair, and its start-up leaves that repair alone', async () => {
  const store = new TestStore()
  await store.add('a', broken)
  const before = store.files()
  let meanwhile
  const judge = async () =>
    void (meanwhile = [told(await store.repair('a')), await recover(store.dataFolder), receipts(store.dataFolder)])
  expect(told(await store.repair('a', {}, { judge }))).toBe('repaired')
  expect(meanwhile).toEqual(['session-busy', [], []])
  expect((await Promise.all([store.undoAll(), store.undoAll()])).flat()).toContain('restored')
  expect(store.files()).toEqual(before)
})

test.for([
  ['0-session.v4.jsonl.zstd', (text) => text.slice(1), 'backup-damaged'],
  ['repair.json', (text) => text.replace('zstd', 'zstx'), 'journal-damaged'],
  ['repair.json', (text) => text.slice(0, 99), 'journal-damaged'],
  ['repair.json', (text) => text.replace('"version":1', '"version":2'), 'journal-too-new'],
])('a damaged %s is refused, even when forced, and the backup stays', async ([name, damage, failure]) => {
  const store = new TestStore()
  await store.add('a', broken)
  const { receipt } = await store.repair('a')
  const after = store.files()
  const file = join(receipt.backupFolder, name)
  fs.writeFileSync(file, damage(fs.readFileSync(file, 'latin1')), 'latin1')
  fs.writeFileSync(new Entry(store.dataFolder, receipt.id).marker('repair'), '')
  expect((await recover(store.dataFolder)).map(({ code }) => code)).toEqual(name === 'repair.json' ? [failure] : [])
  expect(await undo(store.dataFolder, [receipt.id], true)).toMatchObject([
    { reason: { code: failure }, forceable: false },
  ])
  expect(store.files()).toEqual(after)
  // Unfinished work of a newer workbench is left to that workbench.
  expect(receipts(store.dataFolder)).toHaveLength(failure === 'journal-too-new' ? 0 : 1)
  expect(fs.readdirSync(receipt.backupFolder)).toContain('0-session.v4.jsonl.zstd')
})

test.for([
  ['before', 0],
  ['after', 1],
])('DSH writes on after a crash %s publishing, and recovery keeps that', async ([moment, applied]) => {
  const store = new TestStore()
  const path = await store.add('a', broken)
  let dead = false
  intercept((name, file) => {
    dead ||=
      moment === 'before' ? name === 'rename' && file.endsWith('.tmp') : name === 'syncFolder' && file === dirname(path)
    if (dead) throw systemError('EIO', file)
  })
  expect(await store.repair('a')).toMatchObject({ originalUntouched: false })
  Object.assign(disk, real)
  fs.appendFileSync(path, 'more')
  const grown = { [path]: fs.readFileSync(path, 'base64') }
  expect(await recover(store.dataFolder)).toEqual([])
  expect([store.files(), receipts(store.dataFolder).length]).toEqual([grown, applied])
})

/** Has the command kill itself at the nth call of a write on a matching path, in whichever thread makes it. */
const killer = (write, pattern, nth) => `
  import { disk } from ${JSON.stringify(pathToFileURL(join(import.meta.dirname, 'disk.ts')).href)}
  const real = disk.${write}
  let left = ${nth}
  disk.${write} = (path, ...rest) => {
    if (${pattern}.test(path) && --left === 0) { process.kill(process.pid, 'SIGKILL'); for (;;); }
    return real(path, ...rest)
  }`

posix('the real command survives SIGKILL while it repairs and while it rolls back', async () => {
  const store = new TestStore()
  for (const id of ['a', 'b', 'c']) await store.add(id, broken)
  const before = store.files()
  const run = async (args, kill) => {
    const preload = kill ? ['--import', await store.put(join(store.scratch, 'killer.mjs'), killer(...kill))] : []
    const command = [join(import.meta.dirname, '../cli/main.ts'), ...args, '--root', store.root, '--no-referee']
    const env = { ...process.env, DSH_HOME: store.home, DSH_WORKBENCH_DATA: store.dataFolder }
    const [status, signal] = await once(
      spawn(process.execPath, [...preload, ...command], { env, stdio: 'ignore' }),
      'exit',
    )
    return signal ?? status
  }
  const repair = ['repair', '--all', '--apply']
  expect(await run(repair, ['rename', /\.tmp$/, 1])).toBe('SIGKILL')
  expect(entriesOf(journalFolder(store.dataFolder))).not.toEqual([])
  expect(await run(repair, ['syncFolder', /--.[abc]$/, 2])).toBe('SIGKILL')
  await vi.waitFor(async () => expect(await recover(store.dataFolder)).toEqual([]))
  for (const id of ['a', 'b', 'c']) await store.repair(id)
  expect(await run(['rollback', '--all'], ['sync', /\.tmp$/, 2])).toBe('SIGKILL')
  expect(await run(['rollback', '--all'])).toBeLessThan(2)
  expect(store.files()).toEqual(before)
  expect(entriesOf(journalFolder(store.dataFolder))).toEqual([])
})
