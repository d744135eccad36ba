import { cpSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { findHomes } from './homes.ts'
import { listStore } from './listing.ts'
import { defaultRoot, locate } from './locate.ts'
import { TestStore } from './testing.ts'

afterEach(() => void vi.unstubAllEnvs())

function storeAsUser() {
  const store = new TestStore()
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, store.scratch)
  for (const name of ['DSH_HOME', 'DSH_SESSION_ROOT']) vi.stubEnv(name, '')
  return store
}

const failureOf = (look) =>
  Promise.resolve()
    .then(look)
    .catch((error) => error.failure.code)

test('every level of a store is told apart, and lists its own sessions', async () => {
  const store = storeAsUser()
  const log = await store.add('a')
  await store.add('b')
  await store.add('c', { cwd: '/other' })
  const levels = {
    home: store.home,
    root: store.root,
    project: dirname(dirname(log)),
    session: dirname(log),
    file: log,
  }
  const counts = []
  for (const [kind, path] of Object.entries(levels)) {
    expect(locate(`"${path}"`)).toEqual({ kind, path, root: store.root, home: store.home, demo: false })
    counts.push((await listStore(locate(path))).sessions.length)
  }
  expect(counts).toEqual([3, 3, 2, 1, 1])
})

test('bad input names its cause', async () => {
  const store = storeAsUser()
  const log = await store.add('a')
  mkdirSync(join(store.scratch, 'empty'))
  const looks = [
    () => locate('~/absent'),
    () => locate('~/empty'),
    () => defaultRoot(),
    () => defaultRoot({ root: log }),
  ]
  expect(await Promise.all(looks.map(failureOf))).toEqual(['no-such-path', 'no-sessions', 'no-store', 'not-a-root'])
})

test('the command takes its root from its options, then from the environment', async () => {
  const [store, other] = [storeAsUser(), new TestStore()]
  await store.add('a')
  await other.add('a')
  vi.stubEnv('DSH_HOME', store.home)
  expect(defaultRoot()).toMatchObject({ root: store.root, home: store.home })
  vi.stubEnv('DSH_SESSION_ROOT', other.root)
  expect(defaultRoot()).toMatchObject({ root: other.root, home: other.home })
  expect(defaultRoot({ home: store.home }).root).toBe(store.root)
  expect(defaultRoot({ root: store.home }).root).toBe(store.root)
})

test('homes are found in the usual place, by name, and with the roots that their patches set', async () => {
  const store = storeAsUser()
  await store.add('a')
  const [usual, moved] = [join(store.scratch, '.dsh'), join(store.scratch, 'logs')]
  for (const root of [join(usual, 'sessions'), join(usual, 'work'), moved])
    cpSync(store.root, root, { recursive: true })
  const patch = (root) => `\ufeff- id: session-persistence-jsonl\n  config:\n    root: ${root}\n`
  await store.put(join(usual, 'profiles', 'a', 'cordis.patch.yml'), patch("!!js dshHomePath('work')"))
  await store.put(join(usual, 'profiles', 'b', 'cordis.patch.yml'), patch(JSON.stringify(moved)))
  expect((await findHomes()).filter(({ path }) => path.startsWith(store.scratch))).toEqual([
    { path: usual, foundBy: 'default', sessions: 1 },
    { path: join(usual, 'work'), foundBy: 'profile', sessions: 1 },
    { path: moved, foundBy: 'profile', sessions: 1 },
    { path: store.home, foundBy: 'search', sessions: 1 },
  ])
  expect(locate(join(moved, '--srv-demo--', 'a'))).toMatchObject({ kind: 'session', root: moved, home: usual })
})
