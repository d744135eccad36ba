import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { appendZeros } from '../demo/faults/bytes.ts'
import { writeOldFile } from '../demo/write.ts'
import { currentPlan } from './recent-plan.ts'
import { TestStore, told } from './testing.ts'

const lastInput = (session) => session.rows.findLast((row) => row.type === 'user/message').data.content
const enlarge = (session) => lastInput(session).push({ type: 'text', text: randomBytes(2_100_000).toString('base64') })

test('a large log is planned once for the same request, and a small one each time', async () => {
  const store = new TestStore()
  const [large, small] = [await store.add('a', { rows: enlarge, bytes: appendZeros }), await store.add('b')]
  const plan = await currentPlan(large, {})
  expect(await currentPlan(large, {}, { skip: undefined })).toBe(plan)
  expect((await currentPlan(large, {}, { skip: plan.summary.repairs })).summary.repairs).toEqual([])
  expect((await currentPlan(large, {})).summary).toEqual(plan.summary)
  const orphaned = await currentPlan(large, { parentMissing: true })
  expect(orphaned.summary.findings.map(({ code }) => code)).toContain('parent-missing')
  expect(await currentPlan(small, {})).not.toBe(await currentPlan(small, {}))
})

test('a log changed in place is planned again, though its size and time are the same', async () => {
  const modifiedAt = 1_700_000_000_000
  const path = await new TestStore().add('a', { rows: enlarge, modifiedAt })
  expect((await currentPlan(path, {})).diagnosis.verdict).toBe('ok')
  await writeOldFile(path, readFileSync(path).fill(0, statSync(path).size - 50), modifiedAt)
  expect((await currentPlan(path, {})).diagnosis.verdict).toBe('repairable')
})

test('an attachment that comes back outdates the plan', async () => {
  const store = new TestStore()
  const digest = 'ab'.repeat(32)
  const attachment = { attachmentId: `sha256:${digest}`, mediaType: 'image/png', bytes: 3, width: 1, height: 1 }
  const rows = (session) => enlarge(session) && lastInput(session).push({ type: 'image', attachment })
  const path = await store.add('a', { rows })
  const attachmentsFolder = join(store.home, 'attachments')
  const file = join(attachmentsFolder, 'v1/objects/ab', digest)
  mkdirSync(dirname(file), { recursive: true })
  expect((await currentPlan(path, { attachmentsFolder })).diagnosis.verdict).toBe('repairable')
  writeFileSync(file, 'png')
  expect((await currentPlan(path, { attachmentsFolder })).diagnosis.verdict).toBe('ok')
})

test('a kept plan writes the bytes that a fresh one does', async () => {
  const [kept, fresh] = [new TestStore(), new TestStore()]
  const path = await kept.add('a', { rows: enlarge, bytes: appendZeros })
  const other = await fresh.add('a')
  await writeOldFile(other, readFileSync(path))
  await currentPlan(path, (await kept.stored('a')).surroundings)
  expect([told(await kept.repair('a')), told(await fresh.repair('a'))]).toEqual(['repaired', 'repaired'])
  expect(readFileSync(path).equals(readFileSync(other))).toBe(true)
})
