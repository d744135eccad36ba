import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, truncateSync } from 'node:fs'
import { hash } from 'node:crypto'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { generateSession } from '../demo/generate.ts'
import { encodeLog, writeOldFile, writeSession } from '../demo/write.ts'
import { legacyCacheFile, workspaceFile } from './layout.ts'
import { listStore } from './listing.ts'
import { locate } from './locate.ts'
import { Registry } from './registry.ts'
import { previewStore } from './store-repair.ts'
import { TestStore, told } from './testing.ts'

const posix = test.skipIf(process.platform === 'win32')
const made = (options = {}) => generateSession({ seed: 1, version: 4, turns: 2, id: 'a', ...options })
const put = (store, path, options = {}) =>
  writeOldFile(join(store.root, path), encodeLog(made(options), path.includes('.zstd')))
const HERE = '--srv-demo--/a/session.v4.jsonl.zstd'
const OLD = '--srv-old--/a/session.v4.jsonl.zstd'
const CONFLICT = 'root-layout-conflict'

/** The files of a store, its finding, and the turns of the sessions afterwards with `a` first. */
const cases = {
  'a moved folder': [{ [OLD]: {} }, 'path-identity-mismatch', [2]],
  'a renamed session folder': [{ '--srv-demo--/a 副本/session.v4.jsonl.zstd': {} }, 'path-identity-mismatch', [2]],
  'a moved log whose old folder is still there': [
    { [OLD]: {}, '--srv-demo--/a/notes': {} },
    'path-identity-mismatch',
    [2],
  ],
  'an equal copy': [{ [HERE]: {}, [OLD]: {} }, 'duplicate-session-id', [2]],
  'a shorter copy in its own project': [
    { [HERE]: {}, [OLD]: { cwd: '/srv/old', turns: 1 } },
    'duplicate-session-id',
    [2],
  ],
  'a longer copy': [{ [HERE]: {}, [OLD]: { turns: 3 } }, 'duplicate-session-id', [3]],
  'a copy that went its own way': [{ [HERE]: {}, [OLD]: { seed: 2, turns: 1 } }, 'duplicate-session-id', [2, 1]],
  'a decompressed copy': [{ [HERE]: {}, '--srv-demo--/a/session.v4.jsonl': {} }, CONFLICT, [2]],
  'a longer decompressed copy': [{ [HERE]: {}, '--srv-demo--/a/session.v4.jsonl': { turns: 3 } }, CONFLICT, [3]],
  'a log that is only there decompressed': [{ '--srv-demo--/a/session.v4.jsonl': {} }, CONFLICT, [2]],
  'a flat log': [{ '--srv-demo--/a.jsonl.zstd': {} }, CONFLICT, [2]],
  'a flat copy': [{ [HERE]: {}, 'backup/a.jsonl.zstd': {} }, CONFLICT, [2]],
  'a session folder at the wrong depth': [{ 'a/session.v4.jsonl': {} }, CONFLICT, [2]],
  'a rename meant as an upgrade': [{ [HERE]: { version: 3 } }, CONFLICT, [2]],
  'a copy meant as an upgrade': [
    { [HERE]: { version: 0 }, '--srv-demo--/a/session.jsonl.zstd': { version: 0 } },
    CONFLICT,
    [2],
  ],
}

test.for(Object.keys(cases))('%s breaks the list, is repaired, and is undone', async (name) => {
  const [files, code, turns] = cases[name]
  const store = new TestStore()
  await store.add('zz', { turns: 1 })
  for (const [path, options] of Object.entries(files)) await put(store, path, options)
  const before = store.files()
  expect(await store.codes()).toEqual([code])
  expect((await store.diagnose()).map(({ opens }) => opens)).not.toContain(true)
  const preview = await previewStore(store.location, {})
  expect(preview).toMatchObject({ risk: 'medium', publishable: true, remaining: [] })
  expect(await store.repairStore({}, { maxRisk: 'low' })).toEqual(['needs-consent'])
  expect(store.files()).toEqual(before)

  expect(await store.repairStore({}, { identity: preview.identity })).toEqual(['repaired'])
  expect(await store.codes()).toEqual([])
  const after = await store.diagnose()
  expect(after.map((session) => [session.opens, session.turns])).toEqual([...turns, 1].map((count) => [true, count]))
  expect(await store.undoAll()).toEqual(['restored'])
  expect(store.files()).toEqual(before)
})

test.for([
  [
    undefined,
    'medium',
    [
      [4, 1],
      [0, 3],
    ],
  ],
  ['keep-other', 'medium', [[0, 3]]],
  ['keep-current', 'high', [[4, 1]]],
])('an older generation that kept growing, with the choice %s', async ([choice, risk, sessions]) => {
  const store = new TestStore()
  await store.add('a', { turns: 1 })
  await store.add('a', { version: 0, turns: 1 })
  expect(await store.codes()).toEqual([])
  await store.add('a', { version: 0, turns: 3 })
  const before = store.files()
  const [{ verdict, opens, findings }] = await store.diagnose()
  expect([verdict, opens, findings[0].code]).toEqual(['repairable', true, 'stale-higher-generation'])
  const options = { choices: choice && { [findings[0].id]: choice } }
  expect((await previewStore(store.location, options)).risk).toBe(risk)
  expect(await store.repairStore(options, { maxRisk: risk })).toEqual(['repaired'])
  expect((await store.diagnose()).map(({ formatVersion, turns }) => [formatVersion, turns])).toEqual(sessions)
  expect(await store.codes()).toEqual([])
  expect(await store.undoAll()).toEqual(['restored'])
  expect(store.files()).toEqual(before)
})

test.for(['', 'garbage'])('a successor that holds only %j gives way to its predecessor', async (bytes) => {
  const store = new TestStore()
  await store.add('a', { version: 3 })
  await store.put(join(store.root, HERE), bytes)
  expect(await store.diagnose()).toMatchObject([{ verdict: 'repairable', opens: false }])
  expect(await store.repairStore()).toEqual(['repaired'])
  expect(await store.diagnose()).toMatchObject([{ id: 'a', formatVersion: 3, opens: true }])
})

test('a misplaced, damaged log is moved, then repaired at its new place', async () => {
  const store = new TestStore()
  await writeOldFile(join(store.root, OLD), appendZeros(made()))
  await store.put(join(store.root, '--srv-old--', 'notes.jsonl'), 'not a log')
  const before = store.files()
  expect(await store.repairStore()).toEqual(['repaired', 'repaired'])
  expect(told(await store.repair('a'))).toBe('repaired')
  expect(Object.keys(store.files())).toEqual([join(store.root, HERE)])
  expect(await store.undoAll()).toEqual(['restored', 'restored', 'restored'])
  expect(store.files()).toEqual(before)
})

test('a plan is not applied to a store that has changed', async () => {
  const store = new TestStore()
  await put(store, OLD)
  const { identity } = await previewStore(store.location, {})
  await put(store, HERE)
  await expect(store.repairStore({}, { identity })).rejects.toMatchObject({ failure: { code: 'source-changed' } })
})

posix('a session from Windows moves to the project of the same name', async () => {
  const store = new TestStore()
  await store.add('a', { cwd: 'C:\\Users\\li\\Demo' })
  await store.add('b')
  expect(await store.diagnose()).toMatchObject([{ verdict: 'repairable', opens: false }, { opens: true }])
  expect(await store.repairStore()).toEqual(['repaired'])
  expect(await store.diagnose()).toMatchObject([{ id: 'a', cwd: '/srv/demo', verdict: 'ok' }, { id: 'b' }])
})

test('advice is acted on only when it is accepted', async () => {
  const store = new TestStore()
  await put(store, `${HERE}.bak`)
  const log = await store.add('b')
  await store.add('c')
  await store.put(`${log}.0123456789ab.tmp`, 'half')
  await store.putRegistry({ '/srv/demo': ['c'] }, ['c'])
  const before = store.files()
  const accept = ['log-name-ignored', 'stray-temp-file', 'workspace-membership-lost']
  expect((await store.codes()).sort()).toEqual([...accept, 'session-archived'].sort())
  expect(await store.repairStore()).toEqual([])
  expect(await store.repairStore({ accept })).toEqual(['repaired', 'repaired', 'repaired'])
  expect(await store.codes()).toEqual(['session-archived'])
  expect(['a', 'b'].map((id) => new Registry(store.home).ownerOf(id))).toEqual(['/srv/demo', '/srv/demo'])
  await store.undoAll()
  expect(store.files()).toEqual(before)
})

test('a cache that hides a session or is huge is set aside; one that is ahead of its log is advice', async () => {
  const store = new TestStore()
  for (const id of ['a', 'b', 'c']) await store.add(id)
  const [{ createdAt, events }] = await store.diagnose()
  const record = (seq, blank) => ({
    identity: { formatVersion: 4, createdAt },
    rows: { sessionListMetadata: { seq, val: { blank } } },
  })
  await store.putCache('a', record(0, true))
  await store.putCache('b', record(events, false))
  await store.putCache('c', record(events - 1, false))
  const found = async () =>
    (await store.diagnose()).map(({ verdict, findings }) => [verdict, ...findings.map(({ code }) => code)])
  expect(await found()).toEqual([['repairable', 'projection-cache-bad'], ['ok', 'lost-trailing-frames'], ['ok']])
  const before = store.files()
  expect(await store.repairStore()).toEqual(['repaired'])
  expect((await found())[0]).toEqual(['ok'])
  await store.undoAll()
  expect(store.files()).toEqual(before)

  truncateSync(await store.put(legacyCacheFile(store.home), '{}'), 2 ** 28)
  expect((await store.list()).findings.map(({ id }) => id)).toContain('projection-cache-bad:oversized')
})

test('a registry that stops DSH is mended, or else set aside', async () => {
  const store = new TestStore()
  await store.add('a')
  const workspaces = { w1: { path: '/srv/demo', sessionIds: ['a'] }, w2: { path: '/x', sessionIds: ['a'] } }
  const file = await store.put(workspaceFile(store.home), { global: {}, tables: { workspaces } })
  expect(await store.codes()).toContain('workspace-registry-invalid')
  await store.repairStore()
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    global: { initialized: true, workspaceIds: ['w1', 'w2'] },
    tables: { workspaces: { w1: { sessionIds: ['a'] }, w2: { sessionIds: [] } } },
  })
  await store.put(file, '{"global":')
  expect(await store.repairStore()).toEqual(['repaired'])
  expect(existsSync(file)).toBe(false)
})

posix('sessions that cannot be checked or opened say why, and the rest are checked', async () => {
  const store = new TestStore()
  const linked = dirname(await store.add('linked'))
  renameSync(linked, join(store.scratch, 'elsewhere'))
  symlinkSync(join(store.scratch, 'elsewhere'), linked)
  await store.add('future', { rows: ({ header }) => (header.version = 5) })
  await store.add('sqlite', { bytes: appendZeros })
  await store.put(join(store.root, '.segments', `${hash('sha256', 'sqlite')}.json`), {})
  await store.add('well')
  const said = async () =>
    (await store.diagnose()).map(({ id, verdict, opens, findings, failure }) => [
      id,
      verdict,
      opens,
      findings[0]?.code ?? failure?.code,
    ])
  expect(await said()).toEqual([
    ['future', 'too-new', false, 'future-generation'],
    ['linked', 'repairable', false, 'linked-folder'],
    ['sqlite', 'unknown', null, 'sqlite-takeover'],
    ['well', 'ok', true, undefined],
  ])
  expect(told(await store.repair('sqlite'))).toBe('sqlite-takeover')
  mkdirSync(join(store.root, HERE), { recursive: true })
  expect(await said()).toEqual(
    expect.arrayContaining([
      ['a', 'unknown', null, 'store-unreadable'],
      ['well', 'ok', false, undefined],
    ]),
  )
})

test.for([{ sandboxMode: 'read-only' }, { id: '' }])(
  'the header %j is named as what breaks the list',
  async (members) => {
    const store = new TestStore()
    const path = await writeOldFile(
      join(store.root, HERE),
      encodeLog({ ...made(), header: { ...made().header, ...members } }),
    )
    expect((await store.list()).findings).toMatchObject([{ code: 'header-breaks-list', places: [{ file: path }] }])
    expect(told(await store.repair('a'))).toBe('repaired')
    expect(await store.diagnose()).toMatchObject([{ path, verdict: 'ok', opens: true }])
  },
)

test('a store of plain logs is sound, unless its configuration says zstd', async () => {
  const store = new TestStore()
  await writeSession(store.root, made(), false)
  expect(await store.codes()).toEqual([])
  await store.put(
    join(store.home, 'cordis.patch.yml'),
    '- id: session-persistence-jsonl\r\n  config: { compression: zstd }\r\n',
  )
  expect(await store.codes()).toEqual([CONFLICT])
})

test('a v3 parent is told of its children, and an orphan of its loss', async () => {
  const store = new TestStore()
  await store.add('child', { parentId: 'parent' })
  await store.add('orphan', { parentId: 'gone' })
  await store.add('parent', { version: 3 })
  expect((await store.list()).sessions.map(({ surroundings }) => surroundings)).toMatchObject([
    { parentMissing: false },
    { parentMissing: true },
    { children: [{ id: 'child', descriptor: expect.any(Object) }] },
  ])
})

test('a listing remembers what it read only while the file is unchanged', async () => {
  const store = new TestStore()
  await store.add('a')
  const remembered = JSON.parse(
    JSON.stringify((await store.list()).remembered).replace(/"createdAt":\d+/, '"createdAt":7'),
  )
  const createdAt = async () => (await listStore(store.location, remembered)).sessions[0].entry.createdAt
  expect(await createdAt()).toBe(7)
  await store.add('a', { turns: 1 })
  expect(await createdAt()).not.toBe(7)
})

test('a project copied out of its store is judged alone, and never moved', async () => {
  const store = new TestStore()
  await put(store, OLD)
  const copy = join(store.scratch, '--srv-old--')
  cpSync(join(store.root, '--srv-old--'), copy, { recursive: true })
  expect(await listStore(locate(copy))).toMatchObject({ findings: [], sessions: [{ blocked: false }] })
  expect(await store.repairStore({}, { location: locate(copy) })).toEqual([])
})
