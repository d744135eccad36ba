import { createHash } from 'node:crypto'
import { appendFileSync, readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { encodeFrames } from '../demo/write.ts'
import { MAX_DAMAGED_PLACES, MAX_NESTING, MAX_ROW_BYTES, MIB } from './limits.ts'
import { generationName, parseGenerationName } from './names.ts'
import { openStored, readHeaderLine } from './stored.ts'
import { flipped, frameOf, rowsOf, scratchFolder, store, textOf, valuesOf } from './testing.ts'

const session = generateSession({ seed: 1, version: 4, turns: 3 })
const header = textOf([session.header])
const body = textOf(session.rows)

/** Rows that compress badly, so that the file is large. */
const noisyRows = (count) =>
  Array.from({ length: count }, (_, seq) => ({
    type: 'note',
    seq,
    data: createHash('shake256', { outputLength: 1500 }).update(String(seq)).digest('base64'),
  }))

const limitOf = (promise) => promise.then(() => 'none').catch((error) => error.failure.params.limit)

describe('reading', () => {
  test.each([0, 1, 2, 3, 4].flatMap((version) => [true, false].map((compressed) => [version, compressed])))(
    'gives every row of v%i, compressed %s, again and again',
    async (version, compressed) => {
      const log = generateSession({ seed: version, version, turns: 3 })
      const file = await store([...encodeFrames(log, compressed)], generationName(version, compressed))
      expect(file.head.value).toEqual(log.header)
      expect(await Promise.all([valuesOf(file), valuesOf(file)])).toEqual([log.rows, log.rows])
      expect(file.frames.count).toBe(compressed ? log.batches.length + 1 : 0)
    },
  )

  test('joins lines and characters that span frames, wherever the cuts fall', async () => {
    const text = Buffer.from(body)
    const folder = scratchFolder()
    const property = fc.asyncProperty(fc.array(fc.nat(text.length), { maxLength: 40 }), async (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), text.length]
      const frames = ends.map((end, at) => frameOf(text.subarray(ends[at - 1] ?? 0, end)))
      const file = await store([frameOf(header), ...frames], undefined, folder)
      const rows = await rowsOf(file)
      expect(rows.map(({ value }) => value)).toEqual(session.rows)
      expect(rows.map(({ origin }) => file.frames.frameOfRow(origin))).toEqual(rows.map(({ frame }) => frame))
    })
    await fc.assert(property, { seed: 1, numRuns: 30 })
  })

  test('places rows at their frame or, in a plain log, at their line', async () => {
    const frames = [...encodeFrames(session)]
    const packed = await store(frames)
    const last = (await rowsOf(packed)).at(-1)
    expect(readFileSync(packed.path).subarray(...packed.bytesOf(last))).toEqual(frames.at(-1))
    expect(packed.frames.frameOfByte(packed.size - 1)).toBe(last.frame)

    const plain = await store([(header + body).replaceAll('\n', '\r\n')], 'session.v4.jsonl')
    const lines = (await rowsOf(plain)).map((row) => readFileSync(plain.path).toString('utf8', ...plain.bytesOf(row)))
    expect(lines).toEqual(session.rows.map((row) => `${JSON.stringify(row)}\r\n`))
  })

  test('shows an observer all decoded bytes, and where each row starts', async () => {
    const file = await store([...encodeFrames(session)])
    const [texts, starts] = [[], []]
    await Array.fromAsync(
      file.rows({ observer: { onText: (text) => texts.push(text), onRow: (start) => starts.push(start) } }),
    )
    const text = Buffer.concat(texts)
    expect(text.toString()).toBe(header + body)
    expect(starts.map((start) => JSON.parse(text.toString('utf8', start, text.indexOf(10, start))))).toEqual(
      session.rows,
    )
  })

  test('reads a large file of small frames in a thread, damage included, and can stop early', async () => {
    const rows = noisyRows(3200)
    const frames = rows.map((row) => frameOf(textOf([row])))
    const rightByte = frames[2000][900 >> 3]
    frames[2000] = flipped(frames[2000], 900)
    const file = await store([frameOf(header), ...frames])
    expect(file.size).toBeGreaterThan(4 * MIB)
    for await (const batch of file.rows()) if (batch.length > 0) break
    expect(file.survey).toBeUndefined()
    expect(await valuesOf(file)).toEqual(rows)
    const [start] = file.frames.at(2001).bytes
    expect(file.restoredPatch(start)).toEqual({ at: start + (900 >> 3), bytes: [rightByte] })
  })

  test.each([3, 40])('reads one frame of %i MB, also when its checksum is damaged', async (megabytes) => {
    const rows = Array.from({ length: megabytes * 10 }, (_, seq) => ({ type: 'note', seq, data: 'é'.repeat(52_000) }))
    const frame = frameOf(textOf(rows))
    expect((await rowsOf(await store([frameOf(header), frame]))).length).toBe(rows.length)
    frame.writeUInt32LE(0x12345678, frame.length - 4)
    expect((await rowsOf(await store([frameOf(header), frame]))).length).toBe(rows.length)
  })

  test('reads the whole blocks of a torn frame, as DSH does', async () => {
    const rows = noisyRows(200)
    const frame = frameOf(textOf(rows))
    const read = await rowsOf(await store([frameOf(header), frame.subarray(0, -100)]))
    expect(read.length).toBeGreaterThan(150)
    expect(read.map(({ value, tail }) => [value, tail])).toEqual(rows.slice(0, read.length).map((row) => [row, 'torn']))
  })

  test('ignores what is appended meanwhile, and refuses a file that shrank', async () => {
    const file = await store([...encodeFrames(session)])
    appendFileSync(file.path, frameOf(body))
    expect(await valuesOf(file)).toEqual(session.rows)
    truncateSync(file.path, 100)
    await expect(rowsOf(file)).rejects.toMatchObject({ failure: { code: 'changed-while-reading' } })
  })

  test('names the cause when there is no file to read', async () => {
    const folder = scratchFolder()
    await expect(openStored(join(folder, 'x'))).rejects.toMatchObject({ failure: { params: { cause: 'ENOENT' } } })
    await expect(openStored(folder)).rejects.toMatchObject({ failure: { code: 'unreadable' } })
  })
})

describe('limits', () => {
  const read = async (...frames) => rowsOf(await store([frameOf(header), ...frames]))

  test('refuses an endless line, in one frame or many', async () => {
    const megabyte = Buffer.alloc(MIB, 'a')
    expect(await limitOf(read(...Array(MAX_ROW_BYTES / MIB + 1).fill(frameOf(megabyte))))).toBe('row-bytes')
    expect(await limitOf(read(frameOf(Buffer.alloc(MAX_ROW_BYTES + MIB, 'a'))))).toBe('row-bytes')
  })

  test('refuses deep nesting, but not brackets in a text', async () => {
    const nested = (depth) => frameOf(`{"type":"x","data":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}\n`)
    expect(await limitOf(read(nested(MAX_NESTING)))).toBe('none')
    expect(await limitOf(read(nested(MAX_NESTING + 1)))).toBe('nesting')
    expect(await limitOf(read(frameOf(textOf([{ type: 'x', data: '"['.repeat(5000) }]))))).toBe('none')
  })

  test('refuses a flood of lines that are not events', async () => {
    expect(await limitOf(read(frameOf('{}\n'.repeat(MAX_DAMAGED_PLACES + 1))))).toBe('damaged-places')
  })
})

describe('listing', () => {
  test.each([
    ['a sound log', [frameOf(header), Buffer.alloc(50)], header.trim()],
    ['a byte-order mark', [frameOf(`\ufeff${header}`)], `\ufeff${header.trim()}`],
    ['one frame for all', [frameOf(header + body)], undefined],
    ['a damaged first frame', [flipped(frameOf(header), 300)], undefined],
    ['plain text', [header], undefined],
    ['an empty file', [], undefined],
  ])('gets the line that DSH gets from %s', async (_, parts, line) => {
    expect(await readHeaderLine((await store(parts)).path)).toBe(line)
  })

  test('knows only the names that DSH knows', () => {
    expect(parseGenerationName('session.jsonl')).toEqual({ version: 0, compressed: false })
    expect(parseGenerationName('session.v12.jsonl.zstd')).toEqual({ version: 12, compressed: true })
    const ignored = ['session.v0.jsonl', 'session.v04.jsonl', 'session.V4.jsonl', 'session.jsonl.zst', 'x.jsonl']
    expect(ignored.filter(parseGenerationName)).toEqual([])
  })
})
