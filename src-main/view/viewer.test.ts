import * as fc from 'fast-check'
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { TEXT_LENGTHS, MAP_FLAGS } from '#shared/views.ts'
import { appendZeros, overwriteFrame, packAsOneFrame, tearLastFrame } from '../demo/faults/bytes.ts'
import { loseToolResult, shareCallId } from '../demo/faults/rows.ts'
import { generateSession } from '../demo/generate.ts'
import { encodeBatch, encodeFrames, encodeLog } from '../demo/write.ts'
import { openStored } from '../log/stored.ts'
import { planRepair } from '../repair/plan.ts'
import { stagePlan } from '../repair/stage.ts'
import { createViewService } from './service.ts'
import { readTranscript } from './transcript.ts'
import { createViewer } from './viewer.ts'

const folder = mkdtempSync(join(tmpdir(), 'view 测试-'))
afterAll(() => rmSync(folder, { recursive: true }))

const ALL = { from: 0, count: 500 }
const session = (more = {}) => generateSession({ seed: 7, version: 4, turns: 4, ...more })
const textOf = ({ header, rows }) => encodeBatch([header, ...rows], false)
let files = 0

function store(bytes, name = 'session.v4.jsonl.zstd') {
  const path = join(folder, String(files++), name)
  mkdirSync(join(path, '..'))
  writeFileSync(path, bytes)
  return path
}

/** The viewer's calls, with the target filled in. */
function view(bytes, name?) {
  const path = store(bytes, name)
  const viewer = createViewer()
  const ask = (route, input = {}) =>
    viewer[route]({ path, surroundings: {}, scratchFolder: join(folder, 'scratch'), filter: {}, ...ALL, ...input })
  const spot = async (query, input = {}) => (await ask('viewSpots', { ...input, queries: [query] }))[0]
  async function read(space, [start, end], input = {}) {
    const parts = []
    for (let from = start; from < end; from += 65_536) {
      parts.push((await ask('viewBytes', { ...input, space, from, count: Math.min(end - from, 65_536) })).bytes)
    }
    return Buffer.concat(parts)
  }
  return { path, ask, spot, read }
}

describe.each([
  ['many frames', (made) => encodeLog(made), 'session.v4.jsonl.zstd'],
  ['one frame', packAsOneFrame, 'session.v4.jsonl.zstd'],
  ['plain text', (made) => encodeLog(made, false), 'session.v4.jsonl'],
])('a log of %s', (_, encode, name) => {
  const made = session({ outputLines: 1500, compactEvery: 2 })
  const { ask, spot, read, path } = view(encode(made), name)

  test('gives back every stored and every decoded byte', async () => {
    const { size, decodedSize, rows } = await ask('viewOpen')
    expect(rows).toBe(made.rows.length)
    expect(decodedSize).toBeGreaterThan(300_000)
    expect((await read('decoded', [0, decodedSize])).equals(textOf(made))).toBe(true)
    expect((await read('raw', [0, size])).equals(readFileSync(path))).toBe(true)
    expect((await spot({ position: size })).row).toBe(rows - 1)
    expect((await spot({ byte: { space: 'decoded', offset: decodedSize - 1 } })).row).toBe(rows - 1)
    expect(await spot({ byte: { space: 'decoded', offset: decodedSize } })).toBeNull()
  })

  test('leads from a field to its bytes and back', async () => {
    const row = made.rows.findLastIndex(({ type }) => type === 'tool/call')
    const { decoded } = await spot({ origin: row, path: ['data', 'callId'] })
    expect((await read('decoded', decoded)).toString()).toBe(`"callId":"${made.rows[row].data.callId}"`)
    expect(await spot({ byte: { space: 'decoded', offset: decoded[0] + 3 } })).toMatchObject({
      row,
      decoded,
      index: row + 1,
    })
    const tree = await ask('viewTree', { row, reveal: decoded[0], toggled: [] })
    expect(tree.items[tree.revealed]).toMatchObject({ path: ['data', 'callId'], text: made.rows[row].data.callId })
    const data = tree.items.find(({ path }) => path.join() === 'data')
    expect((await ask('viewTree', { row, toggled: [data.decoded[0]] })).total).toBe(
      Object.keys(made.rows[row]).length + 1,
    )
  })

  test('links calls, results and replacements', async () => {
    const rows = (await ask('viewRows')).items.slice(1)
    for (const call of rows.filter(({ type }) => type === 'tool/call')) {
      expect(made.rows[call.partner].data.message.toolCallId).toBe(made.rows[call.row].data.callId)
      expect(call).toMatchObject({ turn: made.rows[call.row].data.turn, step: made.rows[call.row].data.step })
    }
    const shadowed = made.rows.flatMap(({ data }) => data.shadowedSeqs ?? []).sort((a, b) => a - b)
    expect(shadowed).not.toEqual([])
    expect(rows.filter(({ shadowedBy }) => shadowedBy).map(({ seq }) => seq)).toEqual(shadowed)
  })

  test.each(['all', 'model'])('pages the same transcript as the stream gives (%s)', async (scope) => {
    const streamed = await Array.fromAsync(readTranscript(await openStored(path), scope))
    const { items } = await ask('viewTranscript', { scope })
    for (const { id, item, lengths } of items) {
      for (const [block, length] of lengths.entries()) {
        if (length <= TEXT_LENGTHS.first) continue
        item.blocks[block].text = ''
        for (let piece = 0; piece * TEXT_LENGTHS.piece < length; piece++)
          item.blocks[block].text += await ask('viewText', { id, block, piece })
      }
    }
    expect(items.map(({ item }) => item)).toEqual(streamed)
    expect(await ask('viewEntryAt', { scope, row: streamed[1].row })).toBe(1)
  })
})

test('rows are filtered by type and by text as it was typed, and keep their numbers', async () => {
  const made = session()
  const message = made.rows.findLast(({ type }) => type === 'user/message')
  message.data.content[0].text = 'Open "C:\\目录\\(a).TXT"'
  const { ask, spot } = view(encodeLog(made))
  const found = await ask('viewRows', { filter: { text: '"c:\\目录\\(A).txt', types: ['user/message'] } })
  expect(found).toMatchObject({ total: 1, items: [{ row: message.seq }] })
  const turns = { filter: { types: ['turn/start'] } }
  expect((await ask('viewRows', turns)).total).toBe(4)
  expect((await spot({ seq: made.rows.findLast(({ type }) => type === 'turn/start').seq }, turns)).index).toBe(3)
})

test('a seq inside a packed row finds that row', async () => {
  const made = session({ version: 0 })
  const row = made.rows.findLastIndex(({ type }) => type === 'text-chunks')
  const { spot } = view(encodeLog(made), 'session.jsonl.zstd')
  expect((await spot({ seq: made.rows[row].seq0 + 1 })).row).toBe(row)
  expect(await spot({ seq: 1e9 })).toBeNull()
})

test.each([
  ['zeros', appendZeros, 'garbage', MAP_FLAGS.damaged],
  ['a torn frame', tearLastFrame, 'damaged', MAP_FLAGS.torn],
  ['an overwritten frame', overwriteFrame, 'damaged', MAP_FLAGS.damaged],
])('%s: the parts cover the file, and the map and the diff show the damage', async (_, encode, kind, flag) => {
  const bytes = encode(session())
  const { ask } = view(bytes)
  const { parts } = await ask('viewBytes', { space: 'raw', count: bytes.length })
  expect(parts.slice(0, 5).map((part) => part.kind)).toEqual(['magic', 'header', 'blockHeader', 'block', 'checksum'])
  expect([0, ...parts.map((part) => part.bytes[1])]).toEqual([...parts.map((part) => part.bytes[0]), bytes.length])
  const [start, end] = (await ask('viewFrames')).items.find(({ state }) => state !== 'good').bytes
  expect(parts.filter((part) => part.bytes[0] >= start && part.bytes[1] <= end).map((part) => part.kind)).toContain(
    kind,
  )
  const { flags } = await ask('viewMap', { start: 0, end: bytes.length, slices: 10 })
  expect([flags[0] & flag, flags[Math.floor((start / bytes.length) * 10)] & flag]).toEqual([0, flag])
  expect((await ask('viewDiff', { after: { accept: ['torn-tail'] } })).entries[0]).toMatchObject({
    kind: 'bytes',
    before: { range: [start, end] },
  })
})

test('lost bytes lead to the next surviving row of the repaired log', async () => {
  const { ask, spot } = view(overwriteFrame(session()))
  const { bytes } = (await ask('viewFrames')).items.find(({ state }) => state !== 'good')
  const lost = await spot({ bytes })
  expect(lost.row).toBeUndefined()
  expect((await spot({ storedByte: bytes[0] }, { after: {} })).origin).toBe(lost.near)
})

test('a torn tail that goes with another repair is in the diff, though it was not asked for', async () => {
  const made = session()
  loseToolResult(made)
  const { entries } = await view(tearLastFrame(made)).ask('viewDiff', { after: {} })
  expect(entries[0]).toMatchObject({ kind: 'bytes', findings: ['torn-tail'] })
})

test('a flipped bit is shown beside the byte as it was written', async () => {
  const frames = [...encodeFrames(session())]
  const good = Buffer.concat(frames)
  const at = Buffer.concat(frames.slice(0, 5)).length + 30
  const { ask, spot } = view(good.with(at, good[at] ^ 8))
  const [{ restored, before, after }] = (await ask('viewDiff', { after: {} })).entries
  expect([restored, before.bytes[at - before.start], after.bytes[at - after.start]]).toEqual([
    true,
    good[at] ^ 8,
    good[at],
  ])
  expect((await spot({ frame: 5 })).bytes).toEqual([at, at + 1])
})

test('the diff is paged and filtered by finding, and "after" is the bytes a repair publishes', async () => {
  const made = session()
  shareCallId(made)
  loseToolResult(made)
  const { ask, read, path } = view(encodeLog(made))
  const changes = async (input) =>
    (await ask('viewDiff', { after: {}, ...input })).entries.filter(({ kind }) => kind !== 'unchanged')
  const all = await changes({})
  const ids = [...new Set(all.flatMap(({ findings }) => findings))]
  expect(ids.length).toBeGreaterThan(1)
  expect(await changes({ findingId: ids[0] })).toEqual(all.filter(({ findings }) => findings.includes(ids[0])))
  expect(await changes({ from: 1, count: 2 })).toEqual(all.slice(1, 3))

  const staged = store('')
  const write = async (chunk) => appendFileSync(staged, chunk)
  await stagePlan(await planRepair(path, {}), {
    path: staged,
    name: 'session.v4.jsonl.zstd',
    write,
    finish: async () => {},
  })
  const { size } = await ask('viewOpen', { after: {} })
  expect((await read('raw', [0, size], { after: {} })).equals(readFileSync(staged))).toBe(true)
})

test('every row of both sides is in the diff exactly once, in order', async () => {
  const index = fc.integer({ min: 1, max: 40 })
  const fault = fc.tuple(fc.constantFrom('drop', 'repeat', 'swap'), index, index)
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(0, 3, 4),
      fc.array(fault, { minLength: 1, maxLength: 3 }),
      async (version, faults) => {
        const { header, rows } = session({ version, turns: 3 })
        for (const [kind, a, b] of faults) {
          if (kind === 'swap') [rows[a], rows[b]] = [rows[b], rows[a]]
          else rows.splice(a, 1, ...(kind === 'repeat' ? [rows[a], rows[a]] : []))
        }
        const { ask } = view(
          encodeLog({ header, batches: [rows] }),
          `session${version ? `.v${version}` : ''}.jsonl.zstd`,
        )
        const diff = await ask('viewDiff', { after: {} })
        const next = [0, 0]
        for (const { kind, before, after, count } of diff.entries) {
          if (kind === 'unchanged') {
            expect([before, after]).toEqual(next)
            const pairs = await ask('viewPairs', { after: {}, from: before, afterFrom: after, count })
            expect(pairs.map(([left]) => [left.row, left.type])).toEqual(
              pairs.map(([, right]) => [right.origin, right.type]),
            )
            next[0] += count
            next[1] += count
          }
          if (['changed', 'removed', 'left'].includes(kind)) expect(before.row).toBe(next[0]++)
          if (['changed', 'inserted', 'moved'].includes(kind)) expect(after.row).toBe(next[1]++)
          if (after?.row !== undefined) expect(await ask('viewRow', { after: {}, row: after.row })).toMatchObject(after)
        }
        if (diff.total > 0) expect(next).toEqual(diff.rows)
      },
    ),
    { seed: 11, numRuns: 40 },
  )
})

test('both branches of a fork are listed, and the messages of each can be withdrawn', async () => {
  const made = session()
  const from = made.rows.findLastIndex(({ type }) => type === 'turn/start')
  const rival = structuredClone(made.rows.slice(from)).map((row) => ({ ...row, time: row.time + 1 }))
  rival.find(({ type }) => type === 'user/message').data.content[0].text = 'asked in another window'
  const { ask } = view(encodeLog({ ...made, batches: [...made.batches, rival] }))
  const [{ seq, branches }] = (await ask('viewDiff', { after: {} })).forks
  expect(seq).toBe(from)
  const questions = (await ask('viewTranscript', { scope: 'all' })).items.filter(({ item }) => item.role === 'user')
  expect(questions.map(({ withdrawable }) => withdrawable)).toEqual([true, true, true, true, true])
  expect(branches.map(({ messages }) => messages.items[0].excerpt === 'asked in another window')).toEqual([false, true])
})

test('pages keep to the opened reading while the log grows, and follow a rewritten one', async () => {
  const made = session()
  const { ask, path } = view(encodeLog({ ...made, batches: made.batches.slice(0, -1) }))
  const { rows } = await ask('viewOpen')
  appendFileSync(path, encodeBatch(made.batches.at(-1)))
  expect((await ask('viewRows')).total).toBe(rows + 1)
  expect((await ask('viewOpen')).rows).toBe(made.rows.length)
  writeFileSync(path, encodeLog({ ...made, batches: [] }))
  expect((await ask('viewRows')).total).toBe(1)
  rmSync(path)
  await expect(ask('viewOpen')).rejects.toMatchObject({ failure: { code: 'unreadable' } })
})

test.each([
  ['nothing', Buffer.alloc(0)],
  ['noise', Buffer.alloc(300, 0xc3)],
])('a file that holds %s can still be looked at', async (_, bytes) => {
  const { ask, read, spot } = view(bytes)
  expect(await ask('viewOpen')).toMatchObject({ size: bytes.length, rows: 0 })
  expect(await read('raw', [0, bytes.length])).toEqual(bytes)
  expect(await spot({ position: 0 })).toMatchObject({ position: 0 })
  expect((await ask('viewTranscript', { scope: 'model' })).total).toBe(0)
  expect((await ask('viewTree', { row: -1, toggled: [] })).total).toBe(1)
})

test('the service writes only into its data folder, and clears that, with what a crash left', async () => {
  const path = store(appendZeros(session()))
  const dataFolder = join(folder, 'data')
  const leftOver = join(dataFolder, 'scratch', '999999999-old')
  mkdirSync(leftOver, { recursive: true })
  const service = createViewService({ dataFolder, session: () => ({ surroundings: {} }) })
  expect((await service.viewDiff({ path, after: {}, ...ALL })).total).toBe(1)
  await service.viewOpen({ path, after: {} })
  expect(readdirSync(join(dataFolder, 'scratch')).some((name) => name.startsWith(`${process.pid}-`))).toBe(true)
  await service.close()
  expect(existsSync(leftOver)).toBe(false)
  expect(readdirSync(join(dataFolder, 'scratch'))).toEqual([])
  expect(readdirSync(join(path, '..'))).toEqual(['session.v4.jsonl.zstd'])
})
