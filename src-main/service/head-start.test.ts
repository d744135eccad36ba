import { expect, onTestFinished, test, vi } from 'vitest'
import { HeadStart } from './head-start.ts'

test('early work serves once, for the same input, while it is fresh', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  let runs = 0
  const work = new HeadStart(async (name) => `${name} ${++runs}`)
  await work.begin('a')
  expect([await work.take('a'), await work.take('a')]).toEqual(['a 1', 'a 2'])
  await work.begin('a')
  expect(await work.take('b')).toBe('b 4')
  await work.begin('a')
  vi.advanceTimersByTime(60_000)
  expect(await work.take('a')).toBe('a 6')
})

test('a failure reaches only whoever takes the result', async () => {
  const work = new HeadStart(() => Promise.reject(new Error('gone')))
  expect(await work.begin('a')).toBeUndefined()
  await expect(work.take('a')).rejects.toThrow('gone')
})
