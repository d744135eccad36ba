import { expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { classifyHeaderLine } from '../log/header-shape.ts'
import { generationName } from '../log/names.ts'
import { frameOf, rowsOf, store, textOf } from '../log/testing.ts'
import { containerFaults } from './container.ts'
import { judgeHeader } from './header.ts'

const sessions = [0, 1, 2, 3, 4].map((version) => generateSession({ seed: 5, version, turns: 2, id: 's1' }))
const { header: sound, rows } = sessions[4]
const line = JSON.stringify(sound)
const body = frameOf(textOf(rows))
const home = { folderId: 's1', projectCwd: sound.cwd }

async function judge(parts, name, surroundings = home) {
  const file = await store(parts, name)
  const { header, faults } = await judgeHeader(file, surroundings)
  const found = faults.map(({ code, risk }) => `${code} ${risk}`)
  return { file, header, found, says: faults[0]?.dshSays }
}

function judgeWith(version, members, surroundings) {
  const { header, rows } = sessions[version]
  const parts = [frameOf(textOf([{ ...header, ...members }])), frameOf(textOf(rows))]
  return judge(parts, generationName(version, true), surroundings)
}

test.each([
  [0, { seedLength: 0 }],
  [1, { parentSession: 'p', origin: 'subagent' }],
  [2, { cwd: undefined }],
  [3, { cwd: 'C:\\项目' }],
  [4, { origin: 'side' }],
])('a v%i header with %o is sound', async (version, members) => {
  expect((await judgeWith(version, members)).found).toEqual([])
})

test.each([
  [0, { delegationDepth: undefined }, 'medium', 'released v0 physical header lacks required member "delegationDepth"'],
  [0, { sandboxMode: 'full' }, 'medium', 'session header uses retired policy baseline fields'],
  [1, { isSeeded: false }, 'low', 'released v1 physical header has unexpected member "isSeeded"'],
  [1, { type: 'Session' }, 'low', 'expected released v1 physical Session header'],
  [2, { isSeeded: undefined }, 'low', 'released v2 physical header lacks isSeeded'],
  [2, { parentSession: null }, 'low', 'released v2 header parentSession must be a string'],
  [3, { origin: 'side' }, 'medium', 'header origin must be "subagent"'],
  [3, { cwd: 'demo' }, 'medium', 'format v3 header cwd must be absolute'],
  [3, { version: '3' }, 'medium', 'header version is not a non-negative safe integer'],
  [4, { seedLength: 0 }, 'low', 'first line is not a session header'],
  [4, { id: '' }, 'medium', 'header id cannot name a storage path'],
  [4, { id: undefined }, 'medium', 'first line is not a session header'],
  [4, { createdAt: new Date(sound.createdAt).toISOString() }, 'medium', 'first line is not a session header'],
  [4, { version: 3 }, 'medium', 'filename identifies v4, but its header identifies v3'],
])('a v%i header with %o gets its right value back', async (version, members, risk, words) => {
  const { header, found, says } = await judgeWith(version, members)
  expect(found).toEqual([`header-invalid ${risk}`])
  expect(says).toContain(words)
  expect(header).toEqual(sessions[version].header)
})

test('a renamed log keeps the format of its header', async () => {
  const { header, rows } = sessions[3]
  expect(await judge([frameOf(textOf([header])), frameOf(textOf(rows))])).toMatchObject({ header, found: [] })
})

test('a Windows path is a fault only inside a root on another OS, and the file has no cure for it', async () => {
  expect((await judgeWith(4, { cwd: 'C:\\x' }, { platform: 'posix' })).found).toEqual(['header-cwd-foreign undefined'])
  expect((await judgeWith(4, { cwd: '/x' }, { platform: 'win32' })).found).toEqual([])
})

test.each([
  ['a byte-order mark', [frameOf(`\ufeff${line}\n`), body], undefined],
  ['blank lines', [`\r\n\n${line}\n`, textOf(rows)], 'session.v4.jsonl'],
  ['the first row glued on', [frameOf(line + textOf(rows.slice(0, 1))), frameOf(textOf(rows.slice(1)))], undefined],
])('a header with %s loses nothing', async (_, parts, name) => {
  const { file, ...judged } = await judge(parts, name)
  expect(judged).toMatchObject({ header: sound, found: ['header-invalid low'] })
  expect(await rowsOf(file)).toHaveLength(rows.length)
})

test('a header that is not JSON keeps the members that can be read', async () => {
  const judged = await judge([frameOf(`${line.slice(0, -9)}\n`), body], undefined, {})
  expect(judged).toMatchObject({ header: sound, found: ['header-lost medium'] })
})

test('a header lost with its frame is rebuilt, as one finding', async () => {
  const { file, ...judged } = await judge([Buffer.alloc(120), body])
  expect(judged).toMatchObject({ header: { ...sound, createdAt: rows[0].time }, found: ['header-lost medium'] })
  expect(judged.says).toContain('invalid frame magic at byte 0')
  expect(containerFaults(file)).toEqual([])
})

test.each([0, 2, 3, 4])('without name or folder, the rows of a lost prefix tell format v%i', async (version) => {
  const parts = [textOf(sessions[version].rows.slice(1))]
  const [first, second] = [await judge(parts, 'found.txt', {}), await judge(parts, 'found.txt', {})]
  expect(first.found).toEqual(['lost-prefix medium'])
  expect(classifyHeaderLine(JSON.stringify(first.header), version).status).toBe('listed')
  expect(second.header).toEqual(first.header)
})

test.each([
  ['empty-file', [], undefined],
  ['not-a-log', ['Dear diary\n'], undefined],
  ['not-a-log', ['{"name":"a package"}\n'], 'package.json'],
  ['not-a-log', [Buffer.from(`\ufeff${line}\n`, 'utf16le')], 'session.v4.jsonl'],
  ['too-new', [frameOf(textOf([{ ...sound, version: 5, more: 1 }]))], 'session.v5.jsonl.zstd'],
])('says %s where there is nothing to judge', async (code, parts, name) => {
  await expect(judge(parts, name)).rejects.toMatchObject({ failure: { code } })
})

test.each([
  [{}, 4, 'listed'],
  [{ extra: 1 }, 4, 'hidden'],
  [{ version: 1.5 }, 4, 'hidden'],
  [{ cwd: 'C:\\x' }, 4, 'hidden'],
  [{ version: 5 }, 5, 'too-new'],
  [{ extra: 1 }, 3, 'version-mismatch'],
  [{ approvalPolicy: 'ask' }, 3, 'retired-members'],
])('listing takes a header with %o under a v%i name as %s', (members, version, status) => {
  expect(classifyHeaderLine(JSON.stringify({ ...sound, ...members }), version, 'posix').status).toBe(status)
})
