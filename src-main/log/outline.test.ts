import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { setAt } from '#shared/json.ts'
import { generateSession } from '../demo/generate.ts'
import { openSource } from '../repair/plan.ts'
import { checkLog, settle } from '../repair/settle.ts'
import { logOf } from '../repair/testing.ts'
import { isPacked } from './events.ts'
import { FrameIndex } from './frame-index.ts'
import { MIB } from './limits.ts'
import { outlineRows } from './outline.ts'
import { RowReader } from './row-reader.ts'
import { frameOf, rowsOf, store, textOf, valuesOf } from './testing.ts'

const packed = {
  type: 'reasoning-chunks',
  seq0: 7,
  time0: 1,
  data: { turn: 2, step: 3, index: 1, dt: [4, 5], texts: ['你', '好', '"\n'] },
}
const line = JSON.stringify(packed)

/** Each text is a piece and a frame. */
function readOutlined(...texts) {
  const reader = new RowReader({ frames: new FrameIndex() }, 0)
  return texts.flatMap((part, at) => {
    const text = Buffer.from(part)
    return reader.read({ text, marks: Float64Array.of(at + 1, text.length, 0), outlines: outlineRows(text) })
  })
}

test('an outlined row still has its whole value and its bytes', () => {
  const [row] = readOutlined(`${line}\r\n`)
  expect(row.outline).toEqual({ type: 'reasoning-chunks', seq: 7, width: 3, turn: 2, step: 3, index: 1 })
  expect([row.value, row.raw.toString()]).toEqual([packed, `${line}\r`])
})

test.each([
  ['a step too few', line.replace('[4,5]', '[4]')],
  ['a fragment that is no text', line.replace('"好"', '1')],
  ['a bad escape', line.replace('好', '\\x')],
  ['no seq', line.replace('seq0', 'seq')],
  ['a seq past 32 bits', line.replace(':7', `:${2 ** 32 + 7}`)],
  ['a turn of minus zero', line.replace(':2', ':-0')],
  ['an extra member', line.replace('"turn"', '"x":1,"turn"')],
  ['a second type', line.replace('"seq0"', '"type":"note","seq0"')],
  ['a second row on its line', line + line],
])('a row with %s is not outlined', (_, text) => {
  expect(readOutlined(`${text}\n${line}\n`).map(({ outline }) => outline?.seq)).toEqual([undefined, 7])
})

test('the end of a line that began in the piece before is no row, whatever it looks like', () => {
  const rows = readOutlined('junk', `${line}\n${line}\n`)
  expect(rows.map(({ outline, value }) => [outline?.seq, value])).toEqual([
    [undefined, undefined],
    [7, packed],
  ])
})

const session = generateSession({ seed: 3, version: 0, turns: 2, outputLines: 2 })
const setting = { compressed: true, surroundings: {}, hasAttachment: () => true }
const outlinedLog = (header, rows) => ({ ...logOf(header, rows), rowsToCheck: () => [readOutlined('', textOf(rows))] })

test('the rules parse no outlined row of a sound log', async () => {
  const rows = readOutlined(textOf(session.rows))
  const outlined = rows.filter(({ outline }) => outline)
  const parsed = new Set()
  for (const row of outlined) {
    const { value } = row
    Object.defineProperty(row, 'value', { get: () => parsed.add(row.origin) && value })
  }
  await checkLog({ header: session.header, rowsToCheck: () => [rows] }, setting)
  expect([outlined.length > 5, parsed.size]).toEqual([true, 0])
})

const PATHS = [['seq0'], ['data', 'turn'], ['data', 'step'], ['data', 'index'], ['data', 'texts', 0], ['data', 'chunk']]
const change = fc.record({
  kind: fc.constantFrom('remove', 'repeat', 'swap', 'set', 'leave-open'),
  at: fc.noBias(fc.nat(1000)),
  path: fc.constantFrom(...PATHS),
  value: fc.constantFrom(0, 1, 2, 9, 'other', '\ud83d', undefined),
})

function changed(rows, { kind, at: anywhere, path, value }) {
  const near = [...rows.keys()].filter((at) =>
    rows.slice(Math.max(at - 1, 0), at + 2).some((row) => isPacked(row.type)),
  )
  const at = near[anywhere % near.length]
  if (kind === 'remove') return rows.toSpliced(at, 1)
  if (kind === 'repeat') return rows.toSpliced(at, 0, structuredClone(rows[at]))
  if (kind === 'swap') return rows.toSpliced(at, 2, rows[at + 1], rows[at])
  if (kind === 'set') setAt(rows[at], path, value)
  else {
    // With no chunk to close it, a block is made of its fragments.
    const { data } = rows.find((row, index) => index >= at && row.data.chunk?.type === 'block-end') ?? { data: {} }
    data.chunk = { type: 'text-delta', index: data.chunk?.index, text: '' }
  }
  return rows
}

async function outcomeOf(log) {
  const { opens, findings, remaining, result, survey } = await settle({
    ...setting,
    log,
    fileFaults: () => [],
    olderLogs: async () => [],
  })
  return { opens, findings, remaining, events: survey.events, rows: await valuesOf(result) }
}

test('outlines change neither the findings nor the repair', async () => {
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
    const rows = changes.reduce(changed, structuredClone(session.rows))
    expect(await outcomeOf(outlinedLog(session.header, rows))).toEqual(await outcomeOf(logOf(session.header, rows)))
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('the decoding thread outlines for a reader that checks and lags, and for no other', async () => {
  const frame = frameOf(textOf([packed, packed]))
  const file = await store(
    [frameOf(textOf([session.header])), ...Array(Math.ceil((5 * MIB) / frame.length)).fill(frame)],
    'session.jsonl.zstd',
  )
  const { log } = await openSource(file, {})
  const rows = []
  for await (const batch of log.rowsToCheck()) {
    rows.push(...batch)
    await new Promise((resolve) => setTimeout(resolve, rows.some(({ outline }) => outline) ? 0 : 100))
  }
  expect(rows.find(({ outline }) => outline).value).toEqual(packed)
  expect((await rowsOf(log)).map(({ outline }) => outline)).toEqual(rows.map(() => undefined))
})
