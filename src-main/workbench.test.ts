import { appendFileSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { appendZeros } from './demo/faults/bytes.ts'
import { TestHome } from './service/testing.ts'
import { createWorkbench } from './workbench.ts'

/** Real workers, but one dies when it is to diagnose the session `fatal` or to repair `fragile`. */
vi.mock('./worker/start.ts', async (original) => {
  const real = await original()
  const startWorker = (...args) => {
    const worker = real.startWorker(...args)
    const post = worker.postMessage.bind(worker)
    worker.postMessage = (request) => {
      const { method, input } = request
      const dies =
        input?.jobs?.[0].surroundings.folderId === 'fatal' ||
        (method === 'repair' && input.session.entry.id === 'fragile')
      return dies ? worker.terminate() : post(request)
    }
    return worker
  }
  return { ...real, startWorker }
})

function start(home) {
  const seen = { verdicts: [], listed: [] }
  const emit = (name, payload) => {
    if (name === 'diagnosed') seen.verdicts.push(...payload.map(({ id, verdict }) => `${id} ${verdict}`))
    if (name === 'listed') seen.listed = payload.entries.map(({ id }) => id)
  }
  const workbench = createWorkbench({ dataFolder: home.dataFolder, referee: false, emit })
  onTestFinished(() => workbench.close())
  return { workbench, seen }
}

test('verdicts stream in newest first, and follow changes on disk', async () => {
  const home = new TestHome()
  const old = await home.add('old', { modifiedAt: 1e12 })
  const recent = await home.add('recent', { bytes: appendZeros })
  const { workbench, seen } = start(home)
  expect((await workbench.open({ path: home.home })).entries.map(({ id }) => id)).toEqual(['recent', 'old'])
  await vi.waitFor(() => expect(seen.verdicts).toEqual(['recent repairable', 'old ok']), 60_000)

  appendFileSync(old, Buffer.alloc(64))
  rmSync(dirname(recent), { recursive: true })
  await vi.waitFor(() => expect([seen.listed, seen.verdicts.slice(2)]).toEqual([['old'], ['old repairable']]), 60_000)
})

test('a worker that dies fails only the session it was on', async () => {
  const home = new TestHome()
  await home.add('fatal')
  const fragile = await home.add('fragile', { bytes: appendZeros, modifiedAt: 1e12 })
  await home.add('sturdy', { bytes: appendZeros, modifiedAt: 1e12 })
  const files = home.files()
  const { workbench } = start(home)
  const paths = (await workbench.list(home.root)).entries.map(({ path }) => path)
  const { outcomes } = await workbench.applyAll({ paths, maxRisk: 'low' })
  expect(Object.fromEntries(outcomes.map((outcome) => [outcome.id, outcome]))).toMatchObject({
    fatal: { status: 'skipped', reason: { code: 'worker-died' } },
    fragile: { status: 'failed', reason: { code: 'worker-died' }, originalUntouched: true },
    sturdy: { status: 'repaired', after: { verdict: 'ok' } },
  })
  expect(home.files()[fragile]).toBe(files[fragile])
})
