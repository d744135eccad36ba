import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { TestStore } from '../store/testing.ts'
import { exportQuarantine } from './quarantine.ts'

const KEY = `sk-${'Zq7Lm2Xv9Tb4'.repeat(2)}`

test('what a repair set aside is redacted unless that is declined', async () => {
  const store = new TestStore()
  await store.add('a', {
    script: [{ prompt: `Use ${KEY}.`, steps: [{ text: 'Done.' }] }],
    rows({ batches }) {
      const at = batches.findIndex((batch) => JSON.stringify(batch).includes(KEY))
      batches.splice(at, 0, batches[at])
    },
    bytes: appendZeros,
  })
  const { receipt } = await store.repair('a')
  const out = join(store.scratch, 'set-aside.jsonl')
  async function saved(redact: boolean) {
    await exportQuarantine({ dataFolder: store.dataFolder, receiptId: receipt.id, out, redact })
    return readFileSync(out, 'utf8')
  }
  expect(await saved(false)).toMatch(new RegExp(`"base64".*Use ${KEY}`, 's'))
  expect(await saved(true)).toMatch(/"length":4096\}.*Use REDACTED/s)
  expect(await saved(true)).not.toMatch(/Zq7|base64/)
})
