import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { addPluginEvent, loseToolResult } from '../demo/faults/rows.ts'
import { createSessionService } from '../service/sessions.ts'
import { TestHome } from '../service/testing.ts'
import { runInline } from '../worker/inline.ts'
import { chooseReferee } from './choose.ts'
import { ask } from './process.ts'
import { assembleInstall } from './testing.ts'

const installed = (home, options) =>
  chooseReferee({ path: assembleInstall(join(home.scratch, 'install'), options), dataFolder: home.dataFolder })

async function opened(home, options) {
  const referee = await installed(home, options)
  const context = { dataFolder: home.dataFolder, emit() {}, run: runInline, runLight: runInline, lanes: 1 }
  const service = createSessionService({ ...context, referee: async () => referee })
  const paths = (await service.list(home.root)).entries.map((entry) => entry.path)
  const verify = async () => Object.fromEntries((await service.verify(paths)).map((session) => [session.id, session]))
  return { service, paths, verify }
}

const BY_REFEREE = { by: 'referee', dshVersion: '0.1.3' }
const refusing = (id) => `if (artifact.header.id === '${id}') throw new Error('a rule of this build')`

test('each verdict says who gave it', async () => {
  const home = new TestHome()
  await home.add('healthy', { version: 0 })
  await home.add('unanswered', { version: 0, rows: loseToolResult })
  await home.add('zeros', { version: 0, bytes: appendZeros })
  await home.add('disliked', { version: 1 })
  await home.add('newer', { version: 4 })
  await home.add('plugin', { version: 1, rows: addPluginEvent })
  const { verify } = await opened(home, { afterRestore: refusing('disliked') })
  expect(await verify()).toMatchObject({
    healthy: { verdict: 'unmigrated', judge: BY_REFEREE },
    unanswered: { opens: false, judge: BY_REFEREE, referee: { refusal: expect.stringContaining('tool') } },
    plugin: { opens: false, judge: BY_REFEREE, referee: { refusal: expect.stringContaining('unknown') } },
    zeros: { opens: false, judge: { by: 'built-in' } },
    newer: { verdict: 'ok', judge: { by: 'built-in' } },
    disliked: {
      verdict: 'unrepairable',
      opens: false,
      findings: [{ code: 'referee-refuses', dshSays: expect.stringContaining('a rule of this build') }],
    },
  })
})

test('an event type that the install knows is not unknown', async () => {
  const home = new TestHome()
  await home.add('a', { rows: addPluginEvent })
  const { verify } = await opened(home)
  const [{ code, params }] = (await verify()).a.findings
  expect(code).toBe('unknown-event-type')

  const knowing = new TestHome()
  await knowing.add('a', { rows: addPluginEvent })
  expect((await (await opened(knowing, { extraTypes: [params.type] })).verify()).a.findings).toEqual([])
})

test('its refusal blocks a write, and its approval is on the receipt', async () => {
  const home = new TestHome()
  const disliked = await home.add('disliked', { version: 0, bytes: appendZeros })
  await home.add('liked', { version: 0, rows: loseToolResult, modifiedAt: 1e12 })
  const files = home.files()
  const { service, paths } = await opened(home, { afterRestore: refusing('disliked') })
  expect((await service.applyAll({ paths, maxRisk: 'medium' })).outcomes).toMatchObject([
    { id: 'disliked', reason: { code: 'referee-refused' } },
    { id: 'liked', status: 'repaired', receipt: { judge: BY_REFEREE } },
  ])
  expect(home.files()[disliked]).toBe(files[disliked])
  expect(Object.keys(home.files())).toEqual(Object.keys(files))
})

test('a successor is published beside the untouched original, and undone', async () => {
  const home = new TestHome()
  const path = await home.add('a', { version: 0, rows: loseToolResult })
  const files = home.files()
  const { service, paths } = await opened(home)
  const { outcomes } = await service.applyAll({ paths, maxRisk: 'medium', strategy: 'successor' })
  const successor = join(dirname(path), 'session.v1.jsonl.zstd')
  expect(outcomes).toMatchObject([{ status: 'repaired', after: { path: successor, formatVersion: 1, opens: true } }])
  expect(home.files()).toEqual({ ...files, [successor]: expect.any(String) })
  await service.undo({ receiptIds: [outcomes[0].receipt.id], force: false })
  expect(home.files()).toEqual(files)
})

test('a migration that loses a message is not published', async () => {
  const home = new TestHome()
  await home.add('a', { version: 0, bytes: appendZeros })
  const files = home.files()
  const afterRestore = `return { ...artifact, events: artifact.events.slice(0, artifact.events.findLastIndex((e) => e.type === 'turn/start')) }`
  const { service, paths } = await opened(home, { afterRestore })
  const { outcomes } = await service.applyAll({ paths, maxRisk: 'low', strategy: 'successor' })
  expect(outcomes).toMatchObject([{ reason: { code: 'proof-failed' } }])
  expect(home.files()).toEqual(files)
})

test('a parent is judged with the facts of its children', async () => {
  const home = new TestHome()
  await home.add('parent', { version: 0 })
  await home.add('sound', { version: 0, parentId: 'parent' })
  await home.add('torn', { version: 0, parentId: 'parent', rows: loseToolResult })
  const afterRestore = `if (facts?.length) throw new Error(facts.map((f) => f.childId + ' ' + f.descriptorCount).sort().join())`
  const { verify } = await opened(home, { afterRestore, withChildren: true })
  expect((await verify()).parent.referee.refusal).toContain('sound 1,torn 0')
})

test('an install that hangs is stopped at the time limit, and asked afresh next time', async () => {
  const home = new TestHome()
  const path = await home.add('a', { version: 0 })
  const referee = await installed(home, { afterRestore: 'for (;;);' })
  const late = ask(referee, 'judge', { path, name: 'session.jsonl.zstd', childLogs: [] }, 0.2)
  await expect(late).rejects.toMatchObject({ failure: { code: 'referee-late' } })
  expect(await ask(referee, 'describe', null, 60)).toMatchObject({ formatVersion: 1 })
})

test('an install cannot connect to a server', async () => {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => server.close())
  await once(server, 'listening')
  const home = new TestHome()
  await home.add('a', { version: 0 })
  const afterRestore = `process.getBuiltinModule('net').connect(${server.address().port}, '127.0.0.1')`
  const { verify } = await opened(home, { afterRestore })
  expect((await verify()).a.referee.refusal).toContain('may not use the network')
})

test('the newest install with a catalog is chosen, and a picked folder without one is refused', async () => {
  const { scratch, dataFolder } = new TestHome()
  vi.stubEnv('npm_config_cache', scratch)
  onTestFinished(() => vi.unstubAllEnvs())
  for (const version of ['9.9.0', '9.10.0-rc.1']) assembleInstall(join(scratch, '_npx', version), { version })
  const bare = assembleInstall(join(scratch, '_npx', 'bare'), { version: '9.11.0' })
  rmSync(join(bare, 'node_modules/@deepseek-ai/dsh-session-format-catalog'), { recursive: true })
  await expect(chooseReferee({ path: bare, dataFolder })).rejects.toMatchObject({
    failure: { code: 'install-too-old' },
  })
  expect(await chooseReferee({ dataFolder })).toMatchObject({ kind: 'npx', version: '9.10.0-rc.1' })
  await expect(chooseReferee({ path: scratch, dataFolder })).rejects.toMatchObject({
    failure: { code: 'not-an-install' },
  })
})

test('rows that only the install throws on are set aside', async () => {
  const home = new TestHome()
  const path = await home.add('a', { version: 1 })
  const beforeRow = `if (/^(session.title|request.context)$/.test(row.type)) throw new Error('no ' + row.type)`
  const { service, verify } = await opened(home, { beforeRow })
  expect((await verify()).a).toMatchObject({
    verdict: 'repairable',
    opens: false,
    findings: [{ code: 'referee-refuses', count: 2, risk: 'medium', dshSays: 'no session/title' }],
  })
  const { planId } = await service.preview({ path, options: {} })
  expect((await service.apply({ planId, maxRisk: 'medium' })).outcomes).toMatchObject([
    { receipt: { judge: BY_REFEREE, rewrite: { changes: { removed: 2 } } } },
  ])
  expect((await verify()).a).toMatchObject({ verdict: 'unmigrated', opens: true })
})
