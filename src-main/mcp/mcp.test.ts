import { assertObjectJsonSchema, validateJsonSchemaValue } from '@deepseek-ai/dsh-tools'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { buildScenario } from '../demo/build.ts'
import { logPath, writeOldFile } from '../demo/write.ts'
import { messageOf } from '../log/events.ts'
import { mcpConfig } from '../service/mcp-config.ts'
import { TestHome } from '../service/testing.ts'

const KEY = `sk-${'Zq7Xw9Kp'.repeat(5)}`
const SCRIPT = join(import.meta.dirname, '../cli/main.ts')

/** Starts the server from the very configuration that the user is given. */
async function connect(home: TestHome) {
  const runtime = { execPath: process.execPath, env: { DSH_WORKBENCH_DATA: home.dataFolder }, versions: {} }
  const { command, args, env } = parse(mcpConfig(SCRIPT, { root: home.root, home: home.home }, runtime))[0].insert[0]
    .config
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ command, args: [...args, '--no-referee'], env: { ...env, HOME: home.scratch } }),
  )
  onTestFinished(() => client.close())
  const heard = []
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input })
    heard.push(content[0].text)
    return { ...JSON.parse(content[0].text), isError }
  }
  return { client, call, heard }
}

/** The key lies across every length that anything is cut to. */
function plantKey({ rows }) {
  const users = rows.filter(({ type }) => type === 'user/message')
  messageOf(users[0]).content[0].text = `${'字 '.repeat(745)}${KEY} and the rest`
  rows.findLast(({ type }) => type === 'session/title').data.title = `${'t '.repeat(145)}${KEY}`
  rows.findLast(({ type }) => type === 'turn/end').data.reason = `${'r '.repeat(68)}${KEY}`
}

test('the official client reads, repairs and rolls back, and never hears a piece of a planted key', async () => {
  const home = new TestHome()
  const path = await home.add('session-a', { rows: plantKey, cwd: '/home/alice/shop' })
  const original = readFileSync(path)
  const { client, call, heard } = await connect(home)

  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name.replace('session_', ''))).toEqual([
    'store_overview',
    'diagnose',
    'inspect',
    'repair',
    'health',
  ])
  for (const { inputSchema } of tools) assertObjectJsonSchema(inputSchema)
  expect(validateJsonSchemaValue(tools[3].inputSchema, { id: 'a', action: 'rollback', apply: true })).toEqual([])
  expect(validateJsonSchemaValue(tools[3].inputSchema, { action: 'delete' })).toHaveLength(2)

  expect(await call('session_store_overview')).toMatchObject({
    verdicts: { repairable: 1 },
    sessions: [{ id: 'session-a' }],
  })
  expect(await call('session_diagnose', { id: 'a' })).toMatchObject({ findings: [{ code: 'turn-end-reason-invalid' }] })
  expect(await call('session_health')).toMatchObject({ id: 'session-a', occupancy: { state: 'measured' } })

  const lastPage = await call('session_inspect', { id: 'a', limit: 3 })
  expect(lastPage.entries.map(({ index }) => lastPage.total - index)).toEqual([3, 2, 1])
  const { entries, nextFrom } = await call('session_inspect', { id: 'a', from: 0 })
  const long = entries.find(({ role }) => role === 'user')
  expect([long.text.length, nextFrom]).toEqual([1500, 20])
  const rest = await call('session_inspect', { id: 'a', from: long.index, limit: 1, offset: long.nextOffset })
  expect(long.text + rest.entries[0].text).toMatch(/字 (sk-)?REDACTED and the rest$/)

  const plan = await call('session_repair', { id: 'a' })
  expect(plan).toMatchObject({ applied: false, diff: [{ change: 'changed', type: 'turn/end' }] })
  expect(plan.diff[0].lines.join()).toContain('REDACTED')
  expect(readFileSync(path)).toEqual(original)
  expect(await call('session_repair', { id: 'a', apply: true })).toMatchObject({
    applied: true,
    outcomes: [{ verdict: 'ok' }],
  })
  expect(await call('session_repair', { id: 'a', action: 'rollback' })).toMatchObject({ applied: false })
  expect(readFileSync(path)).not.toEqual(original)
  expect(await call('session_repair', { id: 'a', action: 'rollback', apply: true })).toMatchObject({ applied: true })
  expect(readFileSync(path)).toEqual(original)

  for (const [name, input, error] of [
    ['session_diagnose', { id: KEY }, 'no-such-session'],
    ['session_inspect', { id: path }, 'no-such-session'],
    ['session_inspect', { id: 'a', limit: 51 }, 'mcp-bad-input'],
    ['session_repair', { id: 'a', [KEY]: true }, 'mcp-bad-input'],
    [KEY, {}, 'mcp-bad-input'],
  ])
    expect(await call(name, input)).toMatchObject({ isError: true, error })
  expect(heard.join()).not.toMatch(/Zq7|Xw9|alice/)
}, 120_000)

test('a high-risk repair is shown but never made', async () => {
  const home = new TestHome()
  const [{ header, bytes }] = buildScenario('frame-checksum-failed', Date.now(), { language: 'en' })
  await writeOldFile(logPath(home.root, { header }), bytes)
  const before = home.files()
  const { call } = await connect(home)
  expect(await call('session_repair', { id: header.id })).toMatchObject({ applied: false, risk: 'high' })
  expect(await call('session_repair', { id: header.id, apply: true })).toMatchObject({ error: 'mcp-high-risk' })
  expect(home.files()).toEqual(before)
}, 120_000)

test('the packaged app is run as Node, unless it lies in a temporary folder', () => {
  const app = { execPath: 'C:\\程序 Files\\DSH Repair Workbench.exe', env: {}, versions: { electron: '45' } }
  expect(parse(mcpConfig('cli.js', undefined, app))[0].insert[0]).toMatchObject({
    name: '@deepseek-ai/dsh-mcp-client',
    config: { command: app.execPath, args: ['cli.js', 'mcp'], env: { ELECTRON_RUN_AS_NODE: '1' } },
  })
  const mounted = { ...app, execPath: '/tmp/.mount_x/app', env: { APPDIR: '/tmp/.mount_x' } }
  expect(() => mcpConfig('cli.js', undefined, mounted)).toThrow('temporary folder')
})
