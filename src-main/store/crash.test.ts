import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { appendZeros, packAsOneFrame } from '../demo/faults/bytes.ts'
import { disk } from './disk.ts'
import { entriesOf, isWithin } from './files.ts'
import { journalFolder } from './journal.ts'
import { receipts } from './receipts.ts'
import { recover } from './recover.ts'
import { TestStore } from './testing.ts'

afterEach(() => void vi.restoreAllMocks())

/** Which unsynced changes survive a crash, by the side they were made on. */
const SURVIVALS = [
  { names: ['store', 'backups'], data: ['store', 'backups'] },
  { names: [], data: [] },
  { names: ['store', 'backups'], data: [] },
  { names: ['store'], data: ['store'] },
  { names: ['backups'], data: ['backups'] },
]

/** Follows what is durable, file by file and folder by folder, and takes an image of a crash after every write. */
async function crashImages(store, work) {
  const [live, durable, pinned, images] = [new Map(), new Map(), new Map(), new Map()]
  const renamedBetween = []
  const look = (path) => {
    const stats = fs.statSync(path)
    // An open descriptor keeps the inode's number from being used again.
    if (!pinned.has(stats.ino)) pinned.set(stats.ino, fs.openSync(path, 'r'))
    const isFolder = stats.isDirectory()
    live.set(
      stats.ino,
      isFolder ? fs.readdirSync(path).map((name) => [name, look(join(path, name))]) : fs.readFileSync(path, 'latin1'),
    )
    return { ino: stats.ino, isFolder }
  }
  const imageOf = (path, { ino, isFolder }, survival) => {
    const survives = survival[isFolder ? 'names' : 'data'].includes(isWithin(store.home, path) ? 'store' : 'backups')
    const content = (survives ? live : durable).get(ino)
    if (!isFolder) return [[path, content ?? '']]
    return [[path], ...(content ?? []).flatMap(([name, child]) => imageOf(join(path, name), child, survival))]
  }
  const top = look(store.scratch)
  for (const [ino, content] of live) durable.set(ino, content)
  const crash = () => {
    look(store.scratch)
    for (const image of SURVIVALS.map((survival) => imageOf(store.scratch, top, survival)))
      images.set(JSON.stringify(image), image)
  }
  const keep = (path) => {
    const { ino } = look(path)
    durable.set(ino, live.get(ino))
  }
  const original = { ...disk }
  for (const name of Object.keys(disk)) {
    disk[name] = (...args) => {
      const [path, to] = args
      if (name.startsWith('sync')) {
        // A rename is atomic: it is durable in both of its folders or in neither.
        const together = renamedBetween.filter((pair) => pair.includes(path)).flat()
        for (const each of [path, ...together.filter(fs.existsSync)]) keep(each)
      } else original[name](...args)
      if (name === 'rename') renamedBetween.push([dirname(path), dirname(to)])
      crash()
      return Promise.resolve()
    }
  }
  await work().finally(() => Object.assign(disk, original))
  for (const descriptor of pinned.values()) fs.closeSync(descriptor)
  return [...images.values()]
}

function restart(store, image) {
  fs.rmSync(store.scratch, { recursive: true })
  for (const [path, content] of image) {
    if (content === undefined) fs.mkdirSync(path)
    else fs.writeFileSync(path, content, 'latin1')
    fs.utimesSync(path, 1e9, 1e9)
  }
}

const small = { turns: 1, outputLines: 1 }
const withoutLinks = () =>
  vi.spyOn(disk, 'link').mockImplementation(() => {
    throw Object.assign(new Error(), { code: 'ENOTSUP' })
  })

/** Each sets a store up and gives the work to crash in. */
const scenarios = {
  async 'a repair with its cache and workspace'(store) {
    await store.add('a', { ...small, version: 0, bytes: packAsOneFrame })
    await store.putCache('a')
    await store.putRegistry({ '/srv/demo': [] })
    return () => store.repair('a')
  },
  async 'a batch'(store) {
    for (const id of ['a', 'b']) await store.add(id, { ...small, bytes: appendZeros })
    return async () => Promise.all((await store.list()).sessions.map((session) => store.repair('', { session })))
  },
  async 'a move to another project'(store) {
    await store.add('a', small)
    return () => store.repair('a', { options: { transform: { kind: 'rehome', cwd: '/srv/new' } } })
  },
  async 'a copy without hard links'(store) {
    await store.add('a', small)
    withoutLinks()
    return () => store.repair('a', { options: { transform: { kind: 'copy', id: 'b' } } })
  },
  async 'keeping both generations'(store) {
    await store.add('a', small)
    await store.add('a', { ...small, version: 0, turns: 2 })
    return () => store.repairStore()
  },
  async 'a longer duplicate taking the place of the shorter'(store) {
    fs.renameSync(dirname(dirname(await store.add('a', { ...small, turns: 2 }))), join(store.root, '--srv-old--'))
    await store.add('a', small)
    return () => store.repairStore()
  },
}

const logsIn = (files) => Object.entries(files).filter(([path]) => basename(path).endsWith('.zstd'))
const withoutCaches = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !path.includes('projcache')))

async function expectRecovery(store, [before, after], batch) {
  const whole = [...logsIn(before), ...logsIn(after)].map(([, bytes]) => bytes)
  for (const [path, bytes] of logsIn(store.files())) {
    // Without hard links an empty file claims a new name for a moment.
    if (bytes !== '' || (path in before && path in after)) expect(whole).toContain(bytes)
  }
  expect(await recover(store.dataFolder)).toEqual([])
  expect(entriesOf(journalFolder(store.dataFolder))).toEqual([])
  const applied = receipts(store.dataFolder).filter(({ state }) => state === 'applied')
  const expected = batch
    ? { ...before, ...Object.fromEntries(applied.map(({ path }) => [path, after[path]])) }
    : applied.length
      ? after
      : before
  expect(applied.length ? store.files() : withoutCaches(store.files())).toEqual(
    applied.length ? expected : withoutCaches(expected),
  )
  expect(await store.undoAll()).toEqual(applied.map(() => 'restored'))
  expect(withoutCaches(store.files())).toEqual(withoutCaches(before))
}

test.skipIf(process.platform === 'win32').for(Object.keys(scenarios))(
  'a crash at any step of %s, or of its undo, loses nothing',
  async (name, { annotate }) => {
    const store = new TestStore()
    const work = await scenarios[name](store)
    const before = store.files()
    const images = await crashImages(store, work)
    const states = [before, store.files()]
    expect(states[1]).not.toEqual(before)
    images.push(...(await crashImages(store, () => store.undoAll())))
    vi.spyOn(disk, 'sync').mockResolvedValue()
    vi.spyOn(disk, 'syncFolder').mockResolvedValue()

    // Where a move is half made, the recovery itself crashes too.
    const halfMade = images.filter((image) =>
      image.some(([path, content]) => /journal.*\.(repair|undo)$/.test(path) && content?.length === 1),
    )
    for (const image of halfMade.slice(0, 1)) {
      restart(store, image)
      images.push(...(await crashImages(store, () => recover(store.dataFolder))))
    }
    for (const image of images) {
      restart(store, image)
      await expectRecovery(store, states, name === 'a batch')
    }
    await annotate(`${images.length} crash states`)
  },
)
