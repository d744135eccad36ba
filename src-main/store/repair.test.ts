import {
  appendFileSync,
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { WorkbenchError } from '#shared/failures/index.ts'
import { appendZeros, packAsOneFrame } from '../demo/faults/bytes.ts'
import { loseToolResult, repeatBatch } from '../demo/faults/rows.ts'
import { generateSession } from '../demo/generate.ts'
import { exportQuarantine } from '../export/quarantine.ts'
import { encodeBatch, encodeLog, writeOldFile } from '../demo/write.ts'
import { blockedBy } from './guard.ts'
import { listStore } from './listing.ts'
import { locate } from './locate.ts'
import { confirm, deleteBackups, receipts } from './receipts.ts'
import { recover } from './recover.ts'
import { Registry } from './registry.ts'
import { TestStore, told } from './testing.ts'
import { undo } from './undo.ts'

const posix = test.skipIf(process.platform === 'win32')
const laterMessage = (seq) => ({
  type: 'user/message',
  seq,
  time: Date.now(),
  data: { id: 'later', content: [{ type: 'text', text: '还有一件事' }] },
})

test.for([0, 1, 2, 3, 4])('v%i: a repair is undone to the exact bytes, at once', async (version) => {
  const store = new TestStore()
  const path = await store.add('a', { version, rows: loseToolResult, bytes: appendZeros })
  const cache = await store.putCache('a')
  const [original, { mtimeMs }] = [readFileSync(path), statSync(path)]
  const steps = []
  const outcome = await store.repair('a', {}, { onStep: (step) => steps.push(step) })
  expect(outcome).toMatchObject({
    status: 'repaired',
    receipt: { state: 'applied', risk: 'medium', pending: [], backupSize: original.length },
  })
  expect(steps).toEqual(['planning', 'backing-up', 'writing', 'verifying', 'publishing'])
  expect(await store.diagnose()).toMatchObject([{ opens: true }])
  expect(existsSync(cache)).toBe(false)
  expect(told(await store.repair('a'))).toBe('nothing-to-repair')

  await store.putCache('a')
  expect(await store.undoAll()).toEqual(['restored'])
  expect(store.files()).toEqual({ [path]: original.toString('base64') })
  expect(statSync(path).mtimeMs).toBeCloseTo(mtimeMs, -1)
  expect(receipts(store.dataFolder)).toMatchObject([{ state: 'undone', pending: [] }])
})

posix('the log keeps its mode, and the backups are private', async () => {
  const store = new TestStore()
  const path = await store.add('a', { bytes: appendZeros })
  chmodSync(path, 0o440)
  await store.repair('a')
  expect(statSync(path).mode & 0o777).toBe(0o440)
  const modes = readdirSync(store.dataFolder, { recursive: true }).map((name) => statSync(join(store.dataFolder, name)))
  expect(new Set(modes.map((stats) => (stats.mode & 0o777) + (stats.isFile() ? 0o100 : 0)))).toEqual(new Set([0o700]))
})

posix(
  'nothing is written while the lock add-on of DSH holds the session, and it is kept out during a repair',
  async () => {
    const { tryLockExclusive } = await import('@deepseek-ai/node-addon-system/flock')
    const store = new TestStore()
    const lock = join(dirname(await store.add('a', { bytes: appendZeros })), 'session.lock')
    const before = store.files()
    expect(await blockedBy(await store.stored('a'))).toBeUndefined()
    expect(existsSync(lock)).toBe(false)

    const held = openSync(lock, 'w')
    await tryLockExclusive(held)
    expect(await blockedBy(await store.stored('a'))).toMatchObject({ code: 'session-busy' })
    expect(await store.repair('a')).toMatchObject({ status: 'skipped', reason: { code: 'session-busy' } })
    expect(store.files()).toEqual(before)
    expect(existsSync(store.dataFolder)).toBe(false)
    closeSync(held)

    const rival = openSync(lock, 'w')
    const judge = () =>
      expect((async () => tryLockExclusive(rival))())
        .rejects.toMatchObject({ code: 'EAGAIN' })
        .then(() => undefined)
    expect(told(await store.repair('a', {}, { judge }))).toBe('repaired')
    await tryLockExclusive(rival)
    expect(await store.undoAll()).toEqual(['session-busy'])
    closeSync(rival)
  },
)

test('a refusal, a cancellation or missing consent leaves no trace', async () => {
  const store = new TestStore()
  await store.add('a', { rows: loseToolResult })
  await store.add('fresh', { version: 0, bytes: appendZeros, modifiedAt: Date.now() + 5000 })
  const before = store.files()
  const cancel = new AbortController()
  const outcomes = [
    await store.repair('a', { maxRisk: 'low' }),
    await store.repair('a', { identity: 'when it was previewed' }),
    await store.repair('a', { dataFolder: join(store.root, 'data') }),
    await store.repair('a', {}, { judge: () => Promise.reject(new WorkbenchError('referee-refused')) }),
    await store.repair('a', {}, { signal: cancel.signal, onStep: (step) => step === 'verifying' && cancel.abort() }),
    await store.repair('a', { options: { transform: { kind: 'rehome', cwd: 'relative' } } }),
    await store.repair('fresh'),
  ]
  expect(outcomes.map(told)).toEqual([
    'needs-consent',
    'source-changed',
    'data-inside-store',
    'referee-refused',
    'cancelled',
    'cwd-not-absolute',
    'recently-written',
  ])
  expect(store.files()).toEqual(before)
  expect(readdirSync(store.dataFolder, { recursive: true }).sort()).toEqual(['backups', 'journal'])
})

posix('a running DSH counts even if its home lies in the data folder', async () => {
  const store = new TestStore()
  await store.add('a', { bytes: appendZeros })
  await store.putCache('a')
  await store.startDsh('0.1.7')
  expect((await store.repair('a', { dataFolder: store.scratch })).receipt.pending).toEqual(['cache'])
})

posix('while DSH runs, the cache and the workspace wait, and a DSH without a lock blocks v0', async () => {
  const store = new TestStore()
  await store.add('hidden', { bytes: packAsOneFrame })
  await store.add('old', { version: 0, bytes: appendZeros })
  await store.putRegistry({ '/srv/demo': ['old'] })
  const cache = await store.putCache('hidden')
  const stop = await store.startDsh('0.1.1-rc.2')

  expect(told(await store.repair('old'))).toBe('old-dsh-running')
  const { receipt } = await store.repair('hidden')
  expect(receipt.pending).toEqual(['cache', 'workspace'])
  expect(await recover(store.dataFolder)).toEqual([])
  expect([existsSync(cache), new Registry(store.home).ownerOf('hidden')]).toEqual([true, undefined])
  await expect(deleteBackups(store.dataFolder, [receipt.id])).rejects.toMatchObject({
    failure: { code: 'backup-pending' },
  })

  await stop()
  expect(await recover(store.dataFolder)).toEqual([])
  expect([existsSync(cache), new Registry(store.home).ownerOf('hidden')]).toEqual([false, '/srv/demo'])
  expect(receipts(store.dataFolder)).toMatchObject([{ pending: [] }])
})

test('undo refuses a session that has grown, and when forced keeps what it replaces', async () => {
  const store = new TestStore()
  const path = await store.add('a', { bytes: appendZeros })
  const before = store.files()
  const { receipt } = await store.repair('a')
  const added = encodeBatch([laterMessage((await store.diagnose())[0].events)])
  appendFileSync(path, added)
  const grown = readFileSync(path)
  expect(await undo(store.dataFolder, [receipt.id], false)).toMatchObject([
    { forceable: true, reason: { code: 'undo-grown', params: { messages: 1, bytes: added.length } } },
  ])
  expect(await store.undoAll(true)).toEqual(['restored'])
  expect(store.files()).toEqual(before)
  expect(
    readdirSync(receipt.backupFolder).map((name) => readFileSync(join(receipt.backupFolder, name))),
  ).toContainEqual(grown)
})

test('undo takes back a generation that DSH made from the repair, unless the session went on there', async () => {
  const store = new TestStore()
  await store.add('a', { version: 3, bytes: appendZeros })
  const before = store.files()
  await store.repair('a')
  const successor = await store.add('a', { version: 3, rows: (session) => (session.header.version = 4) })
  const migrated = readFileSync(successor)
  appendFileSync(successor, encodeBatch([laterMessage(1000)]))
  expect(await store.undoAll()).toEqual(['undo-newer-generation'])
  await writeOldFile(successor, migrated)
  expect(await store.undoAll()).toEqual(['restored'])
  expect(store.files()).toEqual(before)
})

test('a log that DSH has migrated since it was listed is not repaired in vain', async () => {
  const store = new TestStore()
  await store.add('a', { version: 3, bytes: appendZeros })
  const session = await store.stored('a')
  await store.add('a')
  expect(told(await store.repair('a', { session }))).toBe('source-changed')
})

test('a chain of repair, move and copy is undone newest first, with the workspaces', async () => {
  const store = new TestStore()
  await store.add('a', { version: 0, turns: 1 })
  await store.add('a', { bytes: appendZeros })
  await store.putRegistry({ '/srv/demo': ['a'], '/srv/新': [] })
  const before = store.files()
  const { receipt: first } = await store.repair('a')
  expect(told(await store.repair('a', { options: { transform: { kind: 'rehome', cwd: '/srv/新' } } }))).toBe('repaired')
  expect(told(await store.repair('a', { options: { transform: { kind: 'copy', id: 'b' } } }))).toBe('repaired')
  expect(readdirSync(store.root)).toEqual(['--srv-~65B0--'])
  expect(await store.diagnose()).toMatchObject([
    { id: 'a', verdict: 'ok' },
    { id: 'b', verdict: 'ok' },
  ])
  expect(['a', 'b'].map((id) => new Registry(store.home).ownerOf(id))).toEqual(['/srv/新', '/srv/新'])
  expect(told(await store.repair('a', { options: { transform: { kind: 'copy', id: 'b' } } }))).toBe('name-taken')

  expect(await undo(store.dataFolder, [first.id], true)).toMatchObject([
    { reason: { code: 'undo-later-first' }, forceable: false },
  ])
  expect(await store.undoAll()).toEqual(['restored', 'restored', 'restored'])
  expect(store.files()).toEqual(before)
  expect(readdirSync(store.root)).toEqual(['--srv-demo--'])
})

test('a copy never takes the id of another session', async () => {
  const store = new TestStore()
  await store.add('a')
  await store.add('b', { cwd: '/srv/other' })
  await store.add('c', { version: 0 })
  const before = store.files()
  for (const id of ['a', 'b', 'c'])
    expect(told(await store.repair('a', { options: { transform: { kind: 'copy', id } } }))).toMatch(
      /name-taken|nothing/,
    )
  expect(store.files()).toEqual(before)
})

test('a successor is published beside the untouched original, and undone by moving it aside', async () => {
  const store = new TestStore()
  const path = await store.add('a', { version: 3, bytes: appendZeros })
  const before = store.files()
  const bytes = encodeLog(generateSession({ seed: 1, version: 4, turns: 3, id: 'a' }))
  const write = async (_, out) => void (await writeOldFile(out, bytes))
  expect(told(await store.repair('a', {}, { successor: { version: 4, write } }))).toBe('repaired')
  expect(store.files()).toEqual({ ...before, [path.replace('v3', 'v4')]: bytes.toString('base64') })
  expect(await store.undoAll()).toEqual(['restored'])
  expect(store.files()).toEqual(before)
})

test('a log from elsewhere is repaired where it lies, with nothing put beside it', async () => {
  const store = new TestStore()
  const path = join(store.scratch, '下载', 'session.jsonl.zstd')
  await writeOldFile(path, appendZeros(generateSession({ seed: 1, version: 0, turns: 1 })), Date.now())
  const [session] = (await listStore(locate(path))).sessions
  expect(told(await store.repair('', { session }))).toBe('repaired')
  expect(readdirSync(dirname(path))).toEqual(['session.jsonl.zstd'])
  rmSync(path)
  expect(await store.undoAll()).toEqual(['undo-missing'])
  expect(await store.undoAll(true)).toEqual(['restored'])
  expect(existsSync(path)).toBe(true)
})

test('the quarantine is exported, a repair is confirmed, and its backup deleted', async () => {
  const store = new TestStore()
  await store.add('a', { rows: repeatBatch, bytes: appendZeros })
  const { receipt } = await store.repair('a')
  const out = join(store.scratch, 'quarantine.jsonl')
  const job = { dataFolder: store.dataFolder, receiptId: receipt.id, out, redact: false }
  await exportQuarantine(job)
  const [, bytes, ...rows] = readFileSync(out, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(Buffer.from(bytes.base64, 'base64')).toEqual(Buffer.alloc(4096))
  expect(rows.map(({ row }) => row)).toEqual(receipt.rewrite.removedRows)
  expect(JSON.parse(rows[0].line)).toHaveProperty('seq')
  await expect(exportQuarantine({ ...job, out: receipt.path })).rejects.toThrow(WorkbenchError)

  expect(confirm(store.dataFolder, receipt, receipt.time - 1).confirmedAt).toBeUndefined()
  confirm(store.dataFolder, receipt, receipt.time + 1)
  expect(receipts(store.dataFolder)).toMatchObject([{ confirmedAt: receipt.time + 1 }])
  await expect(deleteBackups(store.dataFolder, ['../backups'])).rejects.toThrow(WorkbenchError)
  await deleteBackups(store.dataFolder, [receipt.id])
  expect(readdirSync(join(store.dataFolder, 'backups'))).toEqual([])
})
