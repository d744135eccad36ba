import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import type { Page } from '@playwright/test'
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'yaml'
import { logPath } from '../src-main/demo/write.ts'
import { openStored } from '../src-main/log/stored.ts'
import { diagnoseLog } from '../src-main/repair/plan.ts'
import { expect, test } from './app.ts'
import { generate, openTab, seriousViolations, store } from './inspect.ts'
import { button, heading, plant, sessionRow } from './repairs.ts'

const KEY = `sk-${'Zq7Xw9Kp'.repeat(5)}`

const toolList = (page: Page) => page.getByRole('navigation', { name: 'Tools' })
const openTool = (page: Page, name: string) => toolList(page).getByRole('button', { name }).click()

async function storedText(path: string) {
  const rows = (await Array.fromAsync((await openStored(path)).rows())).flat()
  return rows.map(({ raw }) => raw).join('\n')
}

async function review(page: Page) {
  await button(page, 'Review…').click()
  await button(page, 'See what will change').click()
}

async function apply(page: Page) {
  await button(page, 'Back up and apply').click()
  await button(page, 'Done').click()
}

test('an export is redacted unless that is switched off, and only an unredacted one can be imported', async ({
  folders,
  launch,
}) => {
  const session = generate()
  session.rows.findLast(({ type }) => type === 'user/message').data.content[0].text = `Use ${KEY} please`
  const path = await store(folders.root, session)
  const original = readFileSync(path)
  const { page, answerDialogs } = await launch({ args: [folders.root] })
  await openTab(page, 'Tools')

  async function save(name: string, action = 'Save…') {
    const out = join(folders.scratch, name)
    await answerDialogs(out)
    await button(page, action).click()
    await expect(page.getByRole('status').filter({ hasText: out })).toBeVisible()
    return out
  }
  await page.getByRole('radio', { name: 'JSONL' }).click()
  const redacted = await save('redacted.jsonl')
  expect(readFileSync(redacted, 'utf8')).not.toContain(KEY)
  await page.getByRole('checkbox').uncheck()
  const edited = await save('edited.jsonl')

  await openTool(page, 'Import an edited file')
  await answerDialogs(redacted)
  await button(page, 'Choose a file…').click()
  await expect(page.getByText('is a redacted export')).toBeVisible()
  await expect(button(page, 'Review…')).toBeDisabled()

  const lines = readFileSync(edited, 'utf8').replace(KEY, 'my key').split('\n')
  const result = lines.findLastIndex((line) => line.includes('"type":"tool/result"'))
  writeFileSync(edited, lines.toSpliced(result, 1).join('\r\n'))
  await answerDialogs(edited)
  await button(page, 'Choose a file…').click()
  await expect(page.getByRole('group', { name: 'Introduced by the edit' }).locator('p')).toHaveCount(1)
  expect(await seriousViolations(page)).toEqual([])
  expect(await diagnoseLog(await save('new.zstd', 'Save as a new file…'), {})).toMatchObject({ verdict: 'ok' })

  await review(page)
  await expect(page.locator('.excerpt', { hasText: `Use ${KEY} please` }).first()).toBeVisible()
  await expect(button(page, 'Back up and apply')).toBeDisabled()
  expect(readFileSync(path)).toEqual(original)
  await page.getByRole('checkbox').check()
  await apply(page)
  expect(await storedText(path)).toContain('Use my key please')
  expect(await diagnoseLog(path, {})).toMatchObject({ verdict: 'ok' })
})

test('a session is cut to its last turn, shrunk and moved', async ({ folders, launch }) => {
  const session = generate()
  const path = await store(folders.root, session)
  const original = readFileSync(path)
  const { page, answerDialogs } = await launch({ args: [folders.root] })
  await openTab(page, 'Tools')

  await openTool(page, 'Keep the last turns')
  await page.getByLabel('Turns to keep').fill('1')
  await review(page)
  await apply(page)
  const project = dirname(dirname(path))
  const copy = join(
    project,
    readdirSync(project).find((name) => name !== session.header.id)!,
    'session.v4.jsonl.zstd',
  )
  expect(await diagnoseLog(copy, {})).toMatchObject({ verdict: 'ok', turns: 1 })
  expect(readFileSync(path)).toEqual(original)

  await openTool(page, 'Shrink the log')
  await expect(heading(page, /% smaller$/)).toBeVisible()
  await review(page)
  await apply(page)
  expect(statSync(path).size).toBeLessThan(original.length)
  await expect(heading(page, /as small as it gets$/)).toBeVisible()

  await openTool(page, 'Change project folder')
  await answerDialogs(folders.scratch)
  await button(page, 'Browse…').click()
  await review(page)
  await apply(page)
  const moved = logPath(folders.root, { header: { ...session.header, cwd: folders.scratch } })
  expect([path, moved].map(existsSync)).toEqual([false, true])
})

test('a dead-tool finding leads to the rename, filled in', async ({ folders, launch }) => {
  const { path, title } = await plant(folders.root, 'dead-tool-loop')
  const [{ params }] = (await diagnoseLog(path, {})).findings
  const { page } = await launch({ args: [folders.root] })
  await sessionRow(page, title).click()
  await button(page, 'Rename a dead tool…').click()
  await expect(page.getByLabel('Calls to rename')).toHaveValue(params.tool)
  await expect(page.getByLabel('New name')).toHaveValue(params.suggestion)
  await review(page)
  await apply(page)
  expect((await diagnoseLog(path, {})).findings).toEqual([])
})

test('a message that a content filter rejects is offered for withdrawal', async ({ folders, launch }) => {
  const session = generate()
  const last = session.rows.at(-1)
  const asked = session.rows.findLast(({ type }) => type === 'user/message')
  const turn = last.data.turn + 1
  const error = { code: 'INVALID_REQUEST', message: 'Content Exists Risk', status: 400 }
  const rejected = [
    { type: 'turn/start', data: { turn } },
    { ...asked, data: { ...asked.data, id: 'risky', content: [{ type: 'text', text: 'A risky question' }] } },
    { type: 'turn/end', data: { turn, reason: { kind: 'error', error } } },
  ]
  session.batches.push(rejected.map((row, at) => ({ ...row, seq: last.seq + 1 + at, time: last.time })))
  const path = await store(folders.root, session)
  const { page } = await launch({ args: [folders.root] })
  await openTab(page, 'Findings')
  await button(page, 'Withdraw a message…').click()
  await page.locator('.suspect', { hasText: 'A risky question' }).getByRole('button').click()
  await button(page, 'See what will change').click()
  await apply(page)
  expect(await storedText(path)).toContain('withdrew')
})

test('a v0 session is given another preset, and is offered to DSH 0.1.1', async ({ folders, launch }) => {
  const path = await store(folders.root, generate({ version: 0 }))
  const { page } = await launch({ args: [folders.root] })
  await openTab(page, 'Tools')
  await openTool(page, 'Replace the preset')
  await page.getByLabel('New preset').fill('minimal')
  await review(page)
  await apply(page)
  expect((await openStored(path)).head.value.agentPreset).toBe('minimal')
  await openTool(page, 'Open in DSH 0.1.1')
  await button(page, 'Review…').click()
  await expect(heading(page, 'Make this log readable by DSH 0.1.1')).toBeVisible()
})

test('the bug report has the faults of the store', async ({ folders, launch }) => {
  const { title } = await plant(folders.root, 'path-identity-mismatch')
  const { page } = await launch({ args: [folders.root] })
  await sessionRow(page, title).click()
  await page.getByRole('tab', { name: 'Tools' }).click()
  await openTool(page, 'Bug report')
  await expect(page.locator('pre')).toContainText('code=path-identity-mismatch')
  await expect(page.locator('pre')).not.toContainText(folders.root)
})

test('the configuration in Settings starts the agent tools with no Node on the path', async ({ folders, launch }) => {
  await store(folders.root, generate())
  const { page, clickMenu } = await launch()
  await clickMenu('settings')
  await button(page, 'Configuration').click()
  const { command, args, env } = parse(await page.locator('pre').innerText())[0].insert[0].config
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command, args, env: { ...env, PATH: '', HOME: folders.scratch } }))
  const { content } = await client.callTool({ name: 'session_store_overview' }).finally(() => client.close())
  expect(JSON.parse(content[0].text)).toMatchObject({ total: 1, verdicts: { ok: 1 } })
})

for (const [theme, language, tab] of [
  ['light', 'en', 'Tools'],
  ['dark', 'zh-CN', '工具'],
] as const) {
  test(`no tool has a serious violation (${theme}, ${language})`, async ({ folders, launch }) => {
    test.slow()
    const { title } = await plant(folders.root, 'dead-tool-loop')
    const { page } = await launch({ theme, language, args: [folders.root] })
    await sessionRow(page, title).click()
    await page.getByRole('tab', { name: tab }).click()
    const tools = page.getByRole('navigation', { name: tab }).getByRole('button')
    await expect(tools).toHaveCount(11)
    for (const tool of await tools.all()) {
      await tool.click()
      await expect(page.locator('.loading')).toHaveCount(0)
      expect(await seriousViolations(page)).toEqual([])
    }
  })
}
