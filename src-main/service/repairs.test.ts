import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { appendZeros, packAsOneFrame } from '../demo/faults/bytes.ts'
import { collideClosers, loseToolResult } from '../demo/faults/rows.ts'
import { generateSession } from '../demo/generate.ts'
import { encodeLog, writeOldFile } from '../demo/write.ts'
import { openPublishedStore } from '../referee/published-store.ts'
import { runInline } from '../worker/inline.ts'
import { createSessionService } from './sessions.ts'
import { TestHome } from './testing.ts'

async function opened(home, emit = () => {}) {
  const context = { dataFolder: home.dataFolder, emit, run: runInline, runLight: runInline, lanes: 1 }
  const service = createSessionService({ ...context, referee: async () => undefined })
  const { entries } = await service.list(home.root)
  return { service, paths: entries.map((entry) => entry.path) }
}

const told = ({ outcomes }) => outcomes.map(({ id, status, reason }) => [id, reason?.code ?? status])

test.each([
  ['zeros after a power cut', { bytes: appendZeros }, /invalid frame magic/],
  ['a log packed as one frame', { bytes: packAsOneFrame }, /not exactly one header line/],
  ['colliding closers', { rows: collideClosers }, /seq gap/],
])("DSH's published store refuses %s and loads the repair", async (_name, fault, error) => {
  const home = new TestHome()
  await home.add('healthy', { version: 0 })
  await using before = await openPublishedStore(home.root)
  const { events } = await before.inspect('healthy')
  const path = await home.add('damaged', { version: 0, ...fault })
  await expect(before.inspect('damaged')).rejects.toThrow(error)

  const { service } = await opened(home)
  const { planId } = await service.preview({ path, options: {} })
  const { outcomes } = await service.apply({ planId, maxRisk: 'medium' })
  expect(outcomes).toMatchObject([{ status: 'repaired', after: { verdict: 'unmigrated', opens: true } }])

  await using after = await openPublishedStore(home.root)
  expect((await after.listIds()).sort()).toEqual(['damaged', 'healthy'])
  const spoken = (all) => all.filter(({ type }) => /^(user|assistant)\/message$/.test(type)).map(({ data }) => data)
  expect(spoken((await after.inspect('damaged')).events)).toEqual(spoken(events))
})

test('a plan is not applied without consent to its risk, or to bytes that have changed', async () => {
  const home = new TestHome()
  const path = await home.add('a', { rows: loseToolResult })
  const { service } = await opened(home)
  const { planId, risk } = await service.preview({ path, options: {} })
  expect(risk).toBe('medium')
  const files = home.files()
  expect(told(await service.apply({ planId, maxRisk: 'low' }))).toEqual([['a', 'needs-consent']])
  expect(home.files()).toEqual(files)

  appendFileSync(path, Buffer.alloc(8))
  const grown = home.files()
  expect(told(await service.apply({ planId, maxRisk: 'high' }))).toEqual([['a', 'plan-outdated']])
  await expect(service.apply({ planId: 'made-up', maxRisk: 'high' })).rejects.toThrow('no longer')
  expect(home.files()).toEqual(grown)

  const fresh = await service.preview({ path, options: {} })
  expect(fresh.planId).not.toBe(planId)
  expect(told(await service.apply({ planId: fresh.planId, maxRisk: 'medium' }))).toEqual([['a', 'repaired']])
})

test('a path outside the open location is refused', async () => {
  const [home, other] = [new TestHome(), new TestHome()]
  await home.add('a')
  const path = await other.add('a', { bytes: appendZeros })
  const { service } = await opened(home)
  await expect(service.preview({ path, options: {} })).rejects.toMatchObject({ failure: { code: 'outside-location' } })
  expect(told(await service.applyAll({ paths: [path], maxRisk: 'high' }))).toEqual([[undefined, 'outside-location']])
})

test('a batch takes children first, skips whole what is too risky, and is undone as one', async () => {
  const home = new TestHome()
  await home.add('child', { bytes: appendZeros, parentId: 'parent', modifiedAt: 1e12 })
  await home.add('parent', { bytes: appendZeros })
  const risky = await home.add('risky', { bytes: appendZeros, rows: loseToolResult })
  await home.add('healthy')
  writeFileSync(await home.add('junk'), 'not a log at all')
  const files = home.files()
  const { service, paths } = await opened(home)

  const result = await service.applyAll({ paths, maxRisk: 'low' })
  expect(told(result).slice(0, 2).sort()).toEqual([
    ['junk', 'not-a-log'],
    ['risky', 'needs-consent'],
  ])
  expect(told(result).slice(2)).toEqual([
    ['child', 'repaired'],
    ['parent', 'repaired'],
  ])
  expect(home.files()[risky]).toBe(files[risky])

  const receiptIds = (await service.receipts()).filter((r) => r.batchId === result.batchId).map((r) => r.id)
  expect(await service.undo({ receiptIds, force: false })).toMatchObject([
    { status: 'restored' },
    { status: 'restored' },
  ])
  expect(home.files()).toEqual(files)
})

test('cancelling keeps what is finished and leaves the rest untouched', async () => {
  const home = new TestHome()
  for (const [at, id] of ['c', 'b', 'a'].entries()) await home.add(id, { bytes: appendZeros, modifiedAt: 1e12 + at })
  const files = home.files()
  const { service, paths } = await opened(
    home,
    (name, { done }) => name === 'progress' && done === 1 && service.cancel(),
  )
  const result = await service.applyAll({ paths, maxRisk: 'low' })
  expect(result.cancelled).toBe(true)
  expect(told(result)).toEqual([
    ['a', 'repaired'],
    ['b', 'cancelled'],
    ['c', 'cancelled'],
  ])
  expect(paths.map((path) => home.files()[path] === files[path])).toEqual([false, true, true])
})

test.each(['one plan', 'a batch'])('%s moves a misplaced session and then repairs its log', async (way) => {
  const home = new TestHome()
  const proper = await home.add('a', { bytes: appendZeros })
  const folder = join(home.root, '--elsewhere--', 'a')
  mkdirSync(dirname(folder))
  renameSync(dirname(proper), folder)
  const { service, paths } = await opened(home)
  const { planId, repairs } = await service.preview({ path: paths[0], options: {} })
  expect(repairs).toEqual([expect.stringContaining('path-identity-mismatch'), 'zero-fill-tail'])
  const request = { planId, paths, maxRisk: 'medium' }
  const { outcomes } = await (way === 'a batch' ? service.applyAll(request) : service.apply(request))
  expect(outcomes).toMatchObject([
    { status: 'repaired' },
    { status: 'repaired', after: { path: proper, verdict: 'ok' } },
  ])
})

test('a receipt is confirmed once a model has answered after the repair', async () => {
  const home = new TestHome()
  const path = await home.add('a', { bytes: appendZeros })
  const { service, paths } = await opened(home)
  await service.applyAll({ paths, maxRisk: 'low' })
  writeFileSync(path, readFileSync(path))
  const [{ time, confirmedAt }] = await service.receipts()
  expect(confirmedAt).toBeUndefined()

  const continued = generateSession({ seed: 1, version: 4, turns: 4, id: 'a' })
  const lastTurn = continued.rows.slice(continued.rows.findLastIndex((row) => row.type === 'turn/start'))
  for (const row of lastTurn) row.time = time + 5000
  await writeOldFile(path, encodeLog(continued), time + 6000)
  expect(await service.receipts()).toMatchObject([{ confirmedAt: time + 5000 }])
})
