import { SHARE_ENV, Worker } from 'node:worker_threads'
import { expect, test, vi } from 'vitest'
import { startWorker } from './start.ts'

vi.mock('node:worker_threads', async (original) => ({ ...(await original()), Worker: vi.fn() }))

test("a worker reads the process's own environment, whose names ignore case on Windows", () => {
  startWorker('pool')
  expect(Worker).toHaveBeenCalledWith(expect.stringMatching(/pool\.worker\.ts$/), { env: SHARE_ENV })
})
