import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { encodeBatch, encodeFrames } from '../demo/write.ts'
import { openStored } from '../log/stored.ts'
import { disk } from '../store/disk.ts'
import { recover } from '../store/recover.ts'
import { TestStore, told } from '../store/testing.ts'
import { runInline } from '../worker/inline.ts'
import { createSessionService } from './sessions.ts'

function serviceOf({ dataFolder, root }) {
  const context = { dataFolder, emit() {}, run: runInline, runLight: runInline, lanes: 1 }
  const service = createSessionService({ ...context, referee: async () => undefined })
  const listed = async () => (await service.list(root)).entries.map(({ path }) => path)
  const repairAll = async (maxRisk = 'medium') =>
    (await service.applyAll({ paths: [...(await listed()), root], maxRisk })).outcomes
  return { service, listed, repairAll }
}

const withHeader = (members) => ({ rows: ({ header }) => Object.assign(header, members) })

test('a batch mends a header that breaks the whole list', async () => {
  const store = new TestStore()
  await store.add('a', withHeader({ sandboxMode: 'read-only' }))
  expect((await serviceOf(store).repairAll()).map(told)).toEqual(['repaired'])
  expect(await store.codes()).toEqual([])
})

test.for([
  ['session', dirname],
  ['project', (log) => dirname(dirname(log))],
])('a linked %s folder becomes a real one, and a link again on undo', async ([, folderOf]) => {
  const store = new TestStore()
  const log = await store.add('a', { bytes: appendZeros })
  const bytes = readFileSync(log)
  const link = folderOf(log)
  const elsewhere = join(store.scratch, 'elsewhere')
  renameSync(link, elsewhere)
  symlinkSync(elsewhere, link, 'junction')
  expect((await serviceOf(store).repairAll()).map(told)).toEqual(['repaired', 'repaired'])
  expect(lstatSync(link).isDirectory()).toBe(true)
  expect(await store.diagnose()).toMatchObject([{ verdict: 'ok', opens: true, findings: [] }])
  expect(readFileSync(log.replace(link, elsewhere))).toEqual(bytes)
  expect(readdirSync(store.root).filter((name) => /^\.workbench-\w+$/.test(name))).toEqual([])
  expect(await store.undoAll()).toEqual(['restored', 'restored'])
  expect([lstatSync(link).isSymbolicLink(), readFileSync(log)]).toEqual([true, bytes])
})

test('replacing a link is unwound, whichever rename it stops at', async () => {
  for (let stopAt = 1; stopAt <= 3; stopAt++) {
    const store = new TestStore()
    const log = await store.add('a', { turns: 1 })
    const bytes = readFileSync(log)
    renameSync(dirname(log), join(store.scratch, 'elsewhere'))
    symlinkSync(join(store.scratch, 'elsewhere'), dirname(log), 'junction')
    let renames = 0
    const failing = vi.spyOn(disk, 'rename').mockImplementation((from, to) => {
      if (++renames >= stopAt) throw Object.assign(new Error(), { code: 'EIO' })
      renameSync(from, to)
    })
    expect(await store.repairStore()).not.toEqual(['repaired'])
    failing.mockRestore()
    expect(await recover(store.dataFolder)).toEqual([])
    expect([readFileSync(log), await store.codes()]).toEqual([bytes, ['linked-folder']])
    expect(readdirSync(store.root, { recursive: true }).filter((name) => name.includes('.workbench'))).toEqual([])
  }
})

test('a link to a session that the store already has is not copied in', async () => {
  const store = new TestStore()
  const project = dirname(dirname(await store.add('a', { cwd: '/linked' })))
  renameSync(project, join(store.scratch, 'elsewhere'))
  symlinkSync(join(store.scratch, 'elsewhere'), project, 'junction')
  await store.add('a')
  expect((await store.list()).findings).toMatchObject([{ code: 'linked-folder', risk: undefined }])
})

test('a migrated log whose large frame is lost is made whole from the older generation', async () => {
  const store = new TestStore()
  await store.add('a', { version: 3, turns: 2 })
  const bytes = ({ header, rows }) => {
    const later = rows.findIndex(({ type, data }) => type === 'turn/start' && data.turn === 3) - 1
    const migrated = encodeBatch(rows.slice(0, later)).fill(0, 4)
    return Buffer.concat([encodeBatch([header]), migrated, encodeBatch(rows.slice(later))])
  }
  await store.add('a', { turns: 3, bytes })
  await serviceOf(store).repairAll('high')
  expect(await store.diagnose()).toMatchObject([{ verdict: 'ok', formatVersion: 4, turns: 3 }])
})

test('a frame with nothing wrong but its checksum keeps its rows', async () => {
  const store = new TestStore()
  let rows
  const bytes = (session) => {
    rows = session.rows
    const frames = [...encodeFrames(session)]
    frames[2].fill(1, frames[2].length - 4)
    return Buffer.concat(frames)
  }
  const log = await store.add('a', { bytes })
  expect(await serviceOf(store).repairAll()).toMatchObject([{ receipt: { risk: 'medium' } }])
  const stored = (await Array.fromAsync((await openStored(log)).rows())).flat()
  expect(stored.map(({ value }) => value)).toEqual(rows)
})

test('a preset is missing unless DSH ships it or the home declares it', async () => {
  const store = new TestStore()
  const declaring = (id) => `- insert:\n    - name: '@deepseek-ai/dsh-agent-preset'\n      config: { id: ${id} }\n`
  const profile = join(store.home, 'profiles', 'web')
  await store.put(join(store.home, 'cordis.patch.yml'), declaring('own'))
  await store.put(join(profile, 'package.json'), { dsh: { profile: { bundles: ['plugin'] } } })
  await store.put(join(profile, 'node_modules/plugin/package.json'), { dsh: { bundle: { patch: './p.yml' } } })
  await store.put(join(profile, 'node_modules/plugin/p.yml'), declaring('bundled'))
  mkdirSync(join(store.home, '.agent-presets', 'folder'), { recursive: true })
  for (const agentPreset of ['ptc', 'own', 'bundled', 'folder', 'code', 'gone'])
    await store.add(agentPreset, { turns: 1, ...withHeader({ agentPreset }) })
  await store.add('older', { version: 3, turns: 1, ...withHeader({ agentPreset: 'folder' }) })
  const missing = (await store.diagnose()).filter(({ findings }) => findings[0]?.code === 'preset-missing')
  expect(missing.map(({ id }) => id)).toEqual(['code', 'folder', 'gone'])
})

test('an open location notices an attachment that appears', async () => {
  const store = new TestStore()
  const digest = 'ab'.repeat(32)
  const attachment = { attachmentId: `sha256:${digest}`, mediaType: 'image/png', bytes: 1, width: 1, height: 1 }
  await store.add('a', {
    rows: ({ rows }) =>
      rows.findLast(({ type }) => type === 'user/message').data.content.push({ type: 'image', attachment }),
  })
  mkdirSync(join(store.home, 'attachments'))
  const { service, listed } = serviceOf(store)
  const paths = await listed()
  expect(await service.diagnoseAll(paths)).toMatchObject([{ findings: [{ code: 'attachment-missing' }] }])
  await store.put(join(store.home, 'attachments/v1/objects/ab', digest), 'x')
  await service.refresh()
  expect(await service.diagnoseAll(paths)).toMatchObject([{ verdict: 'ok', findings: [] }])
})

test('a log that lies a folder too deep is found and put in place', async () => {
  const store = new TestStore()
  const log = await store.add('a')
  mkdirSync(join(dirname(log), 'a'))
  renameSync(log, join(dirname(log), 'a', basename(log)))
  expect(await store.repairStore({ accept: ['log-name-ignored'] })).toEqual(['repaired'])
  expect(await store.diagnose()).toMatchObject([{ path: log, opens: true }])
})

test.skipIf(process.platform === 'win32')('a link to nowhere hides the older log beside it', async () => {
  const store = new TestStore()
  symlinkSync('nowhere', join(dirname(await store.add('a', { version: 3 })), 'session.v4.jsonl.zstd'))
  expect(await store.diagnose()).toMatchObject([{ opens: false, findings: [{ code: 'log-link-broken' }] }])
})
