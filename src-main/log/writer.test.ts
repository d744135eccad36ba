import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { encodeFrames, encodeLog } from '../demo/write.ts'
import { containerFaults } from '../rules/container.ts'
import { frameOf, rowsOf, store, textOf, valuesOf } from './testing.ts'
import { writeLog } from './writer.ts'

const session = generateSession({ seed: 2, version: 4, turns: 4 })
const frames = [...encodeFrames(session)]

async function written(source, { edit = (rows) => rows, header = session.header, ...options } = {}) {
  const chunks = []
  const rows = async function* () {
    for await (const batch of source.rows()) yield edit(batch)
  }
  const write = async (chunk) => void chunks.push(chunk)
  const account = await writeLog({ header, rows }, write, { compressed: true, source, ...options })
  return { bytes: Buffer.concat(chunks), account }
}

test.each([true, false])('an untouched log comes out byte for byte, compressed %s', async (compressed) => {
  const source = await store([encodeLog(session, compressed)], compressed ? undefined : 'session.v4.jsonl')
  const { bytes, account } = await written(source, { compressed })
  expect(bytes).toEqual(readFileSync(source.path))
  expect(account).toEqual({ kept: source.size, rewritten: 0, quarantined: [] })
})

test('only the frames that an edit touches are written anew', async () => {
  const source = await store(frames)
  const all = await rowsOf(source)
  const [changed, removed] = [all[5], all.at(-1)]
  const value = { ...changed.value, time: 1 }
  const edit = (rows) =>
    rows.flatMap((row) =>
      row.origin === removed.origin ? [] : row.origin === changed.origin ? { ...row, value, raw: undefined } : row,
    )
  const { bytes, account } = await written(source, { edit, header: { ...session.header, createdAt: 5 } })
  const result = await store([bytes])
  expect(await valuesOf(result)).toEqual(session.rows.with(5, value).slice(0, -1))
  expect(result.head.value.createdAt).toBe(5)
  expect(containerFaults(result)).toEqual([])
  expect(account.rewritten).toBe(frames[0].length + frames[changed.frame].length + frames[removed.frame].length)
})

test('rows keep their own spelling, also where frames cut through them', async () => {
  const text = '{ "type": "a", "seq": 0, "n": 1.0 }\r\n{"type":"b","seq":1,"t":"\\u4e2d"}\n'
  const source = await store([frames[0], frameOf(text.slice(0, 45)), frameOf(text.slice(45))])
  const { bytes } = await written(source, { compressed: false })
  expect(bytes.toString()).toBe(textOf([session.header]) + text)
  expect((await written(source)).account.kept).toBe(frames[0].length)
})

test('damage is set aside and accounted for', async () => {
  const source = await store([...frames.slice(0, 3), 'not a frame', ...frames.slice(3), Buffer.alloc(64)])
  const { bytes, account } = await written(source)
  const at = Buffer.concat(frames.slice(0, 3)).length
  expect(bytes).toEqual(Buffer.concat(frames))
  expect(account).toEqual({
    kept: bytes.length,
    rewritten: 0,
    quarantined: [
      [at, at + 11],
      [source.size - 64, source.size],
    ],
  })
})

test('merged frames do not depend on how the source was framed', async () => {
  const long = generateSession({ seed: 3, version: 0, turns: 400 })
  const options = { header: long.header, mergeFrames: true }
  const { bytes } = await written(await store([encodeLog(long)]), options)
  const fromOneFrame = await written(await store([frameOf(textOf([long.header, ...long.rows]))]), options)
  expect(bytes.equals(fromOneFrame.bytes)).toBe(true)
  const result = await store([bytes])
  expect(textOf(await valuesOf(result))).toBe(textOf(long.rows))
  expect(result.frames.count).toBeLessThan(long.batches.length / 50)
})
