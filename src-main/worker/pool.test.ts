import { getPriority } from 'node:os'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WorkerClient } from './client.ts'
import { Pool } from './pool.ts'
import { putWorkersBehindWindow } from './priority.ts'

const source = `
  import { once } from 'node:events'
  import { getPriority } from 'node:os'
  import { serve } from '${new URL('serve.ts', import.meta.url)}'
  import { WorkbenchError } from '${new URL('../../shared/failures/index.ts', import.meta.url)}'
  let count = 0
  serve({
    count: () => ++count,
    priority: () => getPriority(),
    refuse: (path) => { throw new WorkbenchError('outside-location', { path }) },
    async wait(name, { signal, report }) { report(name); await once(signal, 'abort'); return 'stopped' },
    exit: () => process.exit(7),
    grow() { for (const held = []; ; ) held.push(new Array(10000).fill(held.length)) },
  })`

// The cap is lowered so that reaching it is quick.
vi.mock('./start.ts', () => ({
  startWorker: (_name, { resourceLimits }) =>
    new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`), {
      resourceLimits: { maxOldGenerationSizeMb: resourceLimits.maxOldGenerationSizeMb / 32 },
    }),
}))

function closing(thing) {
  onTestFinished(() => thing.close())
  return thing
}

test('the next task gets the worker that was prepared, even before that is ready', async () => {
  const pool = closing(new Pool('test'))
  pool.prepare((worker) => worker.call('count'))
  expect(await pool.run('count')).toBe(2)
})

test.runIf(process.platform === 'linux')('behind a window a worker gives way, and its starter does not', async () => {
  const own = getPriority()
  expect(await closing(new WorkerClient('test')).call('priority')).toBe(own)
  putWorkersBehindWindow()
  expect([await closing(new WorkerClient('test')).call('priority'), getPriority()]).toEqual([Math.max(own, 10), own])
})

test('shared tasks fill no more workers than there are cores, and give them back', async () => {
  const pool = closing(new Pool('test'))
  const counts = await Promise.all(
    Array.from({ length: 3 * pool.size }, () => pool.run('count', null, { shared: true })),
  )
  expect(counts.toSorted()).toEqual([1, 2, 3].flatMap((count) => Array(pool.size).fill(count)))
  const alone = await Promise.all(Array.from({ length: pool.size + 1 }, () => pool.run('count')))
  expect(alone.toSorted()).toEqual([1, ...Array(pool.size).fill(4)])
})

test('a worker keeps its state, and its errors keep their code and parameters', async () => {
  const client = closing(new WorkerClient('test'))
  await client.call('count')
  await expect(client.call('refuse', '/x')).rejects.toMatchObject({
    failure: { code: 'outside-location', params: { path: '/x' } },
  })
  expect(await client.call('count')).toBe(2)
})

test.each([
  ['exit', 'worker-died'],
  ['grow', 'out-of-memory'],
])('after %s the call fails as %s and a new worker takes the next', async (method, code) => {
  const client = closing(new WorkerClient('test'))
  await client.call('count')
  await expect(client.call(method)).rejects.toMatchObject({ failure: { code } })
  expect(await client.call('count')).toBe(1)
})

test('what a user asks for runs while background tasks fill the pool, and cancelling reaches a task', async () => {
  const pool = closing(new Pool('test'))
  const controller = new AbortController()
  const started = []
  const options = { background: true, signal: controller.signal, onUpdate: (name) => started.push(name) }
  const waiting = Array.from({ length: pool.size + 1 }, (_, name) =>
    pool.run('wait', name, options).catch((error) => error.failure.code),
  )
  expect(await pool.run('count')).toBe(1)
  await vi.waitFor(() => expect(started).toHaveLength(pool.size), 60_000)
  controller.abort()
  expect(await Promise.all(waiting)).toEqual([...Array(pool.size).fill('stopped'), 'cancelled'])
})
