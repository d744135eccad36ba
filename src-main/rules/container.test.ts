import { constants } from 'node:zlib'
import { expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { flipped, frameOf, rowsOf, scratchFolder, store, textOf, valuesOf } from '../log/testing.ts'
import { containerFaults } from './container.ts'

const session = generateSession({ seed: 4, version: 4, turns: 3 })
const header = textOf([session.header])
const body = textOf(session.rows)
const frames = [header, ...session.batches.map(textOf)].map((text) => frameOf(text))
const [before, middle, after] = [frames.slice(0, 5), frames[5], frames.slice(6)]
const offset = Buffer.concat(before).length
const size = Buffer.concat(frames).length
const BLOCK_HEADER = 6

async function judge(parts, name, folder) {
  const file = await store(parts, name, folder)
  const rows = await rowsOf(file)
  const faults = containerFaults(file)
  const found = faults.map(({ code, risk, refusal }) => `${code} ${risk} ${refusal ? 'refused' : 'opens'}`)
  return { rows, values: rows.map(({ value }) => value), found, says: faults[0]?.dshSays }
}

const overwritten = (frame, at, bytes) =>
  Buffer.concat([frame.subarray(0, at), Buffer.from(bytes), frame.subarray(at + bytes.length)])
const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7])
const lastCut = (count) => [...frames.slice(0, -1), frames.at(-1).subarray(0, -count)]
const unchecked = { [constants.ZSTD_c_checksumFlag]: 0 }

test.each([
  ['small frames', frames],
  ['one large frame', [frames[0], frameOf(body)]],
  ['an empty frame', [frames[0], frameOf(''), frameOf(body)]],
  ['no checksums', [frameOf(header, unchecked), frameOf(body, unchecked)]],
  ['CRLF', [header, body].map((text) => frameOf(text.replaceAll('\n', '\r\n')))],
])('%s are no fault', async (_, parts) => {
  expect(await judge(parts)).toMatchObject({ values: session.rows, found: [] })
})

const NOT_ONE_LINE = 'first frame is not exactly one header line'
const STRUCTURE = 'frame-structure-invalid low refused'

test.each([
  ['one frame for all', [frameOf(header + body)], 'header-frame-multiline low refused', NOT_ONE_LINE],
  [
    'a split header',
    [frameOf(header.slice(0, 9)), frameOf(header.slice(9) + body)],
    'header-frame-multiline low refused',
    NOT_ONE_LINE,
  ],
  ['a header without LF', [frameOf(header.trim()), frameOf(body)], 'header-frame-multiline low refused', NOT_ONE_LINE],
  ['an empty first frame', [frameOf(''), ...frames], 'header-frame-multiline low refused', NOT_ONE_LINE],
  ['a blank first line', [frameOf(`\n${header}`), frameOf(body)], 'header-frame-multiline low refused', NOT_ONE_LINE],
  [
    'zeros at the end',
    [...frames, Buffer.alloc(4)],
    'zero-fill-tail low refused',
    `invalid frame magic at byte ${size}`,
  ],
  [
    'zeros from a checksum on',
    [...lastCut(4), Buffer.alloc(99)],
    'zero-fill-tail low refused',
    `invalid frame magic at byte ${size}`,
  ],
  [
    'zeros between',
    [...before, Buffer.alloc(700_000), middle, ...after],
    STRUCTURE,
    `invalid frame magic at byte ${offset}`,
  ],
  ['garbage between', [...before, 'xy', middle, ...after], STRUCTURE, `invalid frame magic at byte ${offset}`],
  ['a skippable frame first', [skippable, ...frames], STRUCTURE, 'invalid frame magic at byte 0'],
  ['an overwritten magic', [...before, overwritten(middle, 0, [0, 0, 0, 0]), ...after], STRUCTURE, `at byte ${offset}`],
  [
    'a reserved bit',
    [...before, flipped(middle, 4 * 8 + 4), ...after],
    STRUCTURE,
    `reserved frame-header bit at byte ${offset + 4}`,
  ],
  [
    'a reserved block',
    [...before, flipped(middle, BLOCK_HEADER * 8 + 1), ...after],
    STRUCTURE,
    `reserved block type at byte ${offset + 6}`,
  ],
  [
    'a torn frame and its rewrite',
    [...before, middle.subarray(0, 40), middle, ...after],
    STRUCTURE,
    'invalid frame magic',
  ],
  [
    'a flipped bit',
    [...before, flipped(middle, 400), ...after],
    'frame-checksum-failed low refused',
    `frame at byte ${offset} failed validation`,
  ],
  [
    'a 1 GiB window',
    [...before, overwritten(middle, 5, [20 << 3]), ...after],
    'frame-checksum-failed low refused',
    `frame at byte ${offset} failed validation`,
  ],
  [
    'no last LF',
    [frames[0], frameOf(body.trim())],
    'frame-torn-record low refused',
    'complete frame contains a torn JSONL record',
  ],
  ['plain text', [header, body], 'encoding-mismatch low refused', 'invalid frame magic at byte 0'],
  ['three stray bytes', [...frames, 'abc'], 'torn-tail low opens', ''],
  ['a cut checksum', lastCut(2), 'torn-tail low opens', ''],
])('nothing is lost to %s', async (_, parts, fault, words) => {
  const { values, found, says = '' } = await judge(parts)
  expect(found).toEqual([fault])
  expect(says).toContain(words)
  expect(values).toEqual(session.rows)
})

test('every single bit of a frame can be flipped and put right', async () => {
  const folder = scratchFolder()
  const rows = [0, 1, 2].map((seq) => ({ type: 'note', seq, data: 'ab'.repeat(20) }))
  const [first, second, third] = rows.map((row) => frameOf(textOf([row])))
  for (let bit = 0; bit < second.length * 8; bit++) {
    const file = await store([frames[0], first, flipped(second, bit), third], undefined, folder)
    expect(await valuesOf(file), `bit ${bit}`).toEqual(rows)
  }
})

test('neighbouring frames, and the header, are each put right', async () => {
  const parts = frames.map((frame, at) => ([0, 5, 6, frames.length - 1].includes(at) ? flipped(frame, 333) : frame))
  expect((await judge(parts)).values).toEqual(session.rows)
})

test('a block size that points past the end hides rows that DSH would erase', async () => {
  const { rows, values, found } = await judge([
    ...before,
    overwritten(middle, BLOCK_HEADER, [0xfd, 0xff, 0x7f]),
    ...after,
  ])
  expect(found).toEqual(['false-torn-tail low opens'])
  expect(values).toEqual(session.rows)
  expect(rows.map(({ tail }) => tail)).toEqual(rows.map(({ frame }) => (frame >= 5 ? 'hidden' : undefined)))
})

test('the size of a block that is not the last is found too', async () => {
  const many = Array.from({ length: 3000 }, (_, seq) => ({ type: 'note', seq, data: 'x'.repeat(99) }))
  const frame = overwritten(frameOf(textOf(many)), BLOCK_HEADER, [0xfc, 0xff, 0x7f])
  expect(await judge([frames[0], frame])).toMatchObject({ values: many, found: ['false-torn-tail low opens'] })
})

test('an overwritten frame is left out, and the next row says so', async () => {
  const { rows, values, found } = await judge([...before, overwritten(middle, 30, [1, 2, 3, 4, 5]), ...after])
  expect(found).toEqual(['frame-checksum-failed medium refused'])
  expect(values).toEqual(session.batches.toSpliced(4, 1).flat())
  expect(rows.filter(({ gap }) => gap)).toMatchObject([{ gap: 'frame-checksum-failed', value: session.batches[5][0] }])
})

test('a line that a lost frame cut in two is marked as its doing, and never joined up', async () => {
  const [start, lost, end] = [body.slice(0, 500), body.slice(500, 900), body.slice(900)].map((text) => frameOf(text))
  const { rows } = await judge([frames[0], start, overwritten(lost, 30, [1, 2, 3, 4, 5]), end])
  expect(rows.filter(({ value }) => value === undefined)).toMatchObject([
    { gap: 'frame-checksum-failed', frame: 1 },
    { frame: 3 },
  ])
})

test('garbage that spells a frame without a checksum gives no text', async () => {
  const spelled = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x4e, 0x4b, 0x10, 0, 0x99])
  expect(await judge([...before, spelled, 'more', middle, ...after])).toMatchObject({
    values: session.rows,
    found: ['frame-checksum-failed low refused'],
  })
})

test('a plain log stays plain with a magic number in it', async () => {
  const { values } = await judge([header, frames[0].subarray(0, 4), '\n', body], 'session.v4.jsonl')
  expect(values).toEqual([undefined, ...session.rows])
})

test('losing most of the file is a high risk', async () => {
  const { found } = await judge([frames[0], overwritten(frameOf(body), 300, [1, 2, 3, 4, 5])])
  expect(found).toEqual(['frame-checksum-failed high refused'])
})

test('a plain log keeps a whole last line without LF, and drops half a one', async () => {
  const whole = await judge([header, body.trim()], 'session.v4.jsonl')
  expect(whole).toMatchObject({ values: session.rows, found: ['last-line-unterminated low opens'] })
  expect(whole.rows.at(-1).tail).toBe('hidden')
  const half = await judge([header, body.slice(0, -9)], 'session.v4.jsonl')
  expect(half).toMatchObject({ values: session.rows.slice(0, -1), found: ['torn-tail low opens'] })
})

test('zstd under a plain name is read, and any other name is judged by its bytes', async () => {
  expect(await judge(frames, 'session.v4.jsonl')).toMatchObject({
    values: session.rows,
    found: ['encoding-mismatch low refused'],
  })
  expect((await judge(frames, 'copy.bak')).found).toEqual([])
})

test('very many tiny frames are advice', async () => {
  expect((await judge([...frames, ...Array(20_000).fill(frameOf(''))])).found).toEqual(['frame-count-excess low opens'])
})
