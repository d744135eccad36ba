import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { WorkbenchError } from '#shared/failures/index.ts'
import { generateSession } from '../demo/generate.ts'
import { encodeLog } from '../demo/write.ts'
import { containerFaults } from '../rules/container.ts'
import { judgeHeader } from '../rules/header.ts'
import { MAGIC } from './frames.ts'
import { generationName } from './names.ts'
import { flipped, rowsOf, scratchFolder, store, textOf } from './testing.ts'
import { writeLog } from './writer.ts'

/** For a longer search: FUZZ_RUNS=20000 FUZZ_SEED=7 npx vitest run fuzz */
const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) }

const sessions = [0, 4].map((version) => generateSession({ seed: 9, version, turns: 1, outputLines: 2 }))

const filler = fc.oneof(
  fc.uint8Array({ maxLength: 24 }).map((bytes) => Buffer.from(bytes)),
  fc.nat(600).map((length) => Buffer.alloc(length)),
  fc.uint8Array({ maxLength: 12 }).map((bytes) => Buffer.concat([MAGIC, bytes])),
)
const spot = fc.noBias(fc.nat(2 ** 20))
const injury = fc.record({
  kind: fc.constantFrom('flip', 'overwrite', 'insert', 'delete', 'repeat', 'cut'),
  at: spot,
  length: fc.nat(900),
  filler,
  nearFrameStart: fc.boolean(),
})

function injure(bytes, { kind, at: anywhere, length, filler, nearFrameStart }) {
  if (bytes.length === 0) return bytes
  const frameStart = bytes.indexOf(MAGIC, anywhere % bytes.length)
  const at = (nearFrameStart ? Math.max(frameStart, 0) + (length % 12) : anywhere) % bytes.length
  if (kind === 'flip') return flipped(bytes, at * 8 + (length % 8))
  const rest = {
    overwrite: [filler, bytes.subarray(at + filler.length)],
    insert: [filler, bytes.subarray(at)],
    delete: [bytes.subarray(at + length)],
    repeat: [bytes.subarray(at, at + length), bytes.subarray(at)],
    cut: [],
  }
  return Buffer.concat([bytes.subarray(0, at), ...rest[kind]])
}

test('any damaged file is read without inventing a row, and written out sound', { timeout: 0 }, async () => {
  const [folder, outFolder] = [scratchFolder(), scratchFolder()]
  const inputs = [fc.constantFrom(...sessions), fc.nat(3), fc.array(injury, { minLength: 1, maxLength: 4 })]
  const property = fc.asyncProperty(...inputs, async (session, encoding, injuries) => {
    const compressed = encoding > 0
    const name = generationName(session.header.version, compressed)
    const file = await store([injuries.reduce(injure, encodeLog(session, compressed))], name, folder)
    const judged = await judgeHeader(file, {}).catch((error) => error)
    if (judged instanceof Error) return void expect(judged).toBeInstanceOf(WorkbenchError)

    const rows = await rowsOf(file)
    expect(rows.map(({ raw }) => raw)).toEqual((await rowsOf(file)).map(({ raw }) => raw))
    if (file.framed) {
      expect(file.frames.at(file.frames.count - 1).bytes[1]).toBe(file.size)
      const known = new Set(textOf([session.header, ...session.rows]).split('\n'))
      const verified = rows.filter(({ frame }) => file.frames.at(frame).state !== 'torn')
      expect(verified.map(({ raw }) => raw.toString()).filter((line) => !known.has(line))).toEqual([])
    }
    const faults = [...judged.faults, ...containerFaults(file)]
    expect(faults.filter(({ place: { bytes } }) => !(bytes[0] <= bytes[1] && bytes[1] <= file.size))).toEqual([])

    const chunks = []
    const log = { header: judged.header, rows: () => file.rows() }
    const account = await writeLog(log, async (chunk) => void chunks.push(chunk), { compressed, source: file })
    expect(account.rewritten).toBeGreaterThanOrEqual(0)
    const result = await store(chunks, name, outFolder)
    expect((await rowsOf(result)).map(({ raw }) => raw)).toEqual(rows.map(({ raw }) => raw))
    expect([...(await judgeHeader(result, {})).faults, ...containerFaults(result)]).toEqual([])
  })
  await fc.assert(property, settings)
})
