import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { encodeBatch, logPath, writeOldFile, writeSession } from '../demo/write.ts'
import { messageOf } from '../log/events.ts'
import { openStored } from '../log/stored.ts'
import { builtInRules } from '../rules/index.ts'
import { listStore } from '../store/listing.ts'
import { locate } from '../store/locate.ts'
import { repairSession } from '../store/repair.ts'
import { undo } from '../store/undo.ts'
import { diagnoseLog } from './plan.ts'
import { renumbered } from './testing-rows.ts'
import { mend } from './testing.ts'

const RUNS = Number(process.env.PROPERTY_RUNS ?? 60)
const scratch = mkdtempSync(join(tmpdir(), 'repair-'))
afterAll(() => rmSync(scratch, { recursive: true }))

function newStore() {
  const folder = mkdtempSync(join(scratch, 'case-'))
  return { root: join(folder, 'home', 'sessions'), dataFolder: join(folder, 'data') }
}

async function repair({ root, dataFolder }, maxRisk = 'medium') {
  const [session] = (await listStore(locate(root))).sessions
  return repairSession({ session, options: {}, maxRisk, batchId: 'batch', dataFolder })
}

const sessions = fc
  .record({ seed: fc.nat(999), version: fc.integer({ min: 0, max: 4 }), ptc: fc.boolean(), retry: fc.boolean() })
  .map((options) => generateSession({ ...options, turns: 3, compactEvery: 2, outputLines: 2 }))

const position = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true, noDefaultInfinity: true })
const spread = fc.noBias(fc.nat(9999)).map((n) => n / 10_000)
const shuffles = fc.array(fc.tuple(fc.constantFrom('drop', 'repeat', 'swap'), spread, fc.integer({ min: 1, max: 4 })), {
  minLength: 1,
  maxLength: 3,
})

function shuffled(items, steps) {
  const list = [...items]
  for (const [kind, where, reach] of steps) {
    const at = Math.floor(where * list.length)
    const other = Math.min(at + reach, list.length - 1)
    if (kind === 'drop') list.splice(at, reach)
    else if (kind === 'repeat') list.splice(other, 0, ...list.slice(at, other))
    else [list[at], list[other]] = [list[other], list[at]]
  }
  return list
}

const textsIn = (content) => content.flatMap((block) => block.text ?? block.arguments ?? textsIn(block.content))
const contentsOf = (rows) => rows.filter(({ surfaceOp }) => surfaceOp).flatMap((row) => textsIn(messageOf(row).content))

/** `batches` are the frames that were written; those still whole in `bytes` must all be in the result. */
async function expectRescue(header, batches, bytes) {
  const store = newStore()
  const path = await writeOldFile(logPath(store.root, { header }), bytes)
  const outcome = await repair(store)
  if (outcome.status !== 'repaired') expect(outcome).toMatchObject({ reason: { code: 'nothing-to-repair' } })
  const result = readFileSync(path)

  expect(await diagnoseLog(path, {})).toMatchObject({
    opens: true,
    verdict: expect.stringMatching(/^(ok|unmigrated|empty)$/),
  })
  const rows = (await Array.fromAsync((await openStored(path)).rows())).flat().map(({ value }) => value)
  const surviving = batches.filter((batch) => bytes.includes(encodeBatch(batch))).flat()
  expect(contentsOf(rows)).toEqual(expect.arrayContaining(contentsOf(surviving)))
  expect(await repair(store)).toMatchObject({ reason: { code: 'nothing-to-repair' } })
  if (outcome.status !== 'repaired') return

  expect(await undo(store.dataFolder, [outcome.receipt.id], false)).toMatchObject([{ status: 'restored' }])
  expect(readFileSync(path).equals(bytes)).toBe(true)
  await repair(store)
  expect(readFileSync(path).equals(result)).toBe(true)
}

const fileOf = (header, batches) => Buffer.concat([[header], ...batches].map((batch) => encodeBatch(batch)))
const check = (property, runs = RUNS) => fc.assert(property, { seed: 20270102, numRuns: runs })

test('a log with a stretch cut out is rescued', () =>
  check(
    fc.asyncProperty(sessions, spread, fc.oneof(fc.constant(1), position), ({ header, batches }, where, share) => {
      const bytes = fileOf(header, batches)
      const start = encodeBatch([header]).length + Math.floor(where * bytes.length * 0.9)
      const rest = bytes.subarray(start + Math.ceil(share * (bytes.length - start)))
      return expectRescue(header, batches, Buffer.concat([bytes.subarray(0, start), rest]))
    }),
    RUNS / 2,
  ))

test('a log with flipped bits is rescued', () =>
  check(
    fc.asyncProperty(sessions, fc.array(spread, { minLength: 1, maxLength: 2 }), ({ header, batches }, flips) => {
      const bytes = fileOf(header, batches)
      for (const bit of flips.map((where) => Math.floor(where * bytes.length * 8))) bytes[bit >> 3] ^= 1 << (bit & 7)
      return expectRescue(header, batches, bytes)
    }),
    RUNS / 4,
  ))

test('a log with dropped, repeated and swapped frames is rescued', () =>
  check(
    fc.asyncProperty(sessions, shuffles, ({ header, batches }, steps) => {
      const damaged = shuffled(batches, steps)
      return expectRescue(header, damaged, fileOf(header, damaged))
    }),
    RUNS / 2,
  ))

test('a log with dropped, repeated and swapped rows is rescued, renumbered or not', () =>
  check(
    fc.asyncProperty(sessions, shuffles, fc.boolean(), async ({ header, rows }, steps, renumber) => {
      const damaged = renumber ? renumbered(shuffled(rows, steps), header.version) : shuffled(rows, steps)
      const result = await mend(header, damaged)
      expect(result.summary).toMatchObject({ publishable: true, setAside: [] })
      expect(contentsOf(result.rows)).toEqual(expect.arrayContaining(contentsOf(damaged)))
      expect(await mend(result.header, result.rows)).toMatchObject({ opens: true, codes: [], rows: result.rows })
    }),
    RUNS * 5,
  ))

/** A rule that quietly takes the last answer's words away, while calling its repair harmless. */
function withLossyRule(text, fault) {
  builtInRules.wellness.push((check) => ({
    types: ['assistant/message'],
    inspect(event) {
      if (!JSON.stringify(messageOf(event.value).content).includes(JSON.stringify(text))) return
      check.report({ code: 'event-repeated', risk: 'low', ...fault }).remove()
    },
  }))
  onTestFinished(() => void builtInRules.wellness.pop())
}

test.each([
  ['declares nothing', {}, 'proof-failed'],
  ['calls the message a repeat', { declares: 'repeat' }, 'proof-failed'],
  ['calls the message one of DSH’s closers', { declares: 'synthetic' }, 'proof-failed'],
  ['admits the loss, but calls it low risk', { declares: 'set-aside' }, 'needs-consent'],
])('a lossy rule that %s is stopped before anything is written', async (_, fault, code) => {
  const session = generateSession({ seed: 2, version: 4, turns: 1 })
  withLossyRule(messageOf(session.rows.findLast(({ type }) => type === 'assistant/message')).content.at(-1).text, fault)
  const store = newStore()
  const path = await writeSession(store.root, session)
  const before = readFileSync(path)
  expect(await repair(store)).toMatchObject({ reason: { code } })
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a migrated log, which is one large frame, keeps what lies before its damage, but only with consent', async () => {
  const { header, rows } = generateSession({ seed: 2, version: 4, turns: 120 })
  const bytes = fileOf(header, [rows])
  bytes.fill(0xa5, Math.floor(bytes.length * 0.8), Math.floor(bytes.length * 0.8) + 2000)
  const store = newStore()
  const path = await writeOldFile(logPath(store.root, { header }), bytes)
  expect(await repair(store)).toMatchObject({ reason: { code: 'needs-consent' } })
  expect(await repair(store, 'high')).toMatchObject({ status: 'repaired' })
  const result = (await Array.fromAsync((await openStored(path)).rows())).flat().map(({ value }) => value)
  const intact = Math.floor(rows.length * 0.7)
  expect(result.slice(0, intact)).toEqual(rows.slice(0, intact))
})
