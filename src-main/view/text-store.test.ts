import { createCipheriv } from 'node:crypto'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadSmallDecoder } from '../log/zstd.ts'
import { TextStore } from './text-store.ts'

test('a text too large for memory spills to a file, reads back anywhere, and leaves nothing', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'text-store-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(52_000_001))
  const store = new TextStore(await loadSmallDecoder(), folder)
  for (let at = 0; at < noise.length; at += 700_001) {
    store.append(noise.subarray(at, at + 700_001))
    await store.drain()
  }
  await store.drain(0)
  expect(readdirSync(folder)).toHaveLength(1)
  for (const start of [0, 262_143, 50_000_000, 51_300_000, noise.length - 1, noise.length]) {
    expect(store.read(start, start + 600_000).equals(noise.subarray(start, start + 600_000))).toBe(true)
  }
  store.close()
  expect(readdirSync(folder)).toEqual([])
})
