import type { Page } from '@playwright/test'
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catalogue } from '#shared/catalogue/index.ts'
import { setAt } from '#shared/json.ts'
import { generateSession } from '../src-main/demo/generate.ts'
import { encodeLog, logPath, writeOldFile, writeSession } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { button, heading, plant, repairFromList, sessionRow } from './repairs.ts'

const titles = (page: Page) => page.getByRole('gridcell').locator('.title')

test('with no DSH home, the welcome screen names bad input and offers the demo', async ({ folders, launch }) => {
  const { page, drop } = await launch()
  await expect(page.getByText('No DeepSeek Harness data was found')).toBeVisible()

  const empty = join(folders.scratch, 'holiday photos')
  mkdirSync(empty)
  await drop(empty)
  await expect(page.getByRole('alert')).toContainText(empty)

  await page.getByRole('textbox', { name: 'Path to open' }).fill(join(folders.scratch, 'nowhere'))
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('nowhere')

  await button(page, 'Try the demo').click()
  await expect(heading(page, /sessions need repair$/)).toBeVisible()
  await expect(page.getByText('These sessions are made up')).toBeVisible()
  await expect(page.getByRole('alert')).toBeHidden()
})

test('the list is searched, filtered, sorted and selected', async ({ folders, launch }) => {
  const zeros = await plant(folders.root, 'zero-fill-tail')
  const healthy = await plant(folders.root, 'healthy')
  const parent = await plant(folders.root, 'descriptor-version')
  const { page, clickMenu } = await launch()
  await expect(heading(page, /^\d of 5 sessions need repair$/)).toBeVisible()
  await expect(sessionRow(page, zeros.title)).toContainText(catalogue['zero-fill-tail'].en.title)
  await expect(page.getByText('Judged by built-in checks')).toBeVisible()

  await button(page, 'Session').click()
  await expect(titles(page)).toHaveText([
    parent.title,
    'Review the order import',
    'Review the stock import',
    zeros.title,
    healthy.title,
  ])
  await expect(page.getByRole('img', { name: 'Child session' })).toHaveCount(2)

  await clickMenu('find')
  await expect(page.getByRole('searchbox')).toBeFocused()
  await page.keyboard.insertText('gateway/internal: corrupt Zstandard session log: invalid frame magic at byte 5120')
  await expect(titles(page)).toHaveText([zeros.title])
  await expect(page.getByText('This message can mean')).toContainText(catalogue['zero-fill-tail'].en.title)
  await page.getByRole('searchbox').fill('no such thing')
  await button(page, 'Show all sessions').click()

  await button(page, 'Healthy 1').click()
  await expect(titles(page)).toHaveText([healthy.title])
  await expect(page.getByText('1 of 5 sessions', { exact: true })).toBeVisible()
  await button(page, 'All 5').click()

  await sessionRow(page, 'Review the order import').getByRole('checkbox').click()
  await sessionRow(page, healthy.title)
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] })
  await expect(page.getByText('4 selected', { exact: true })).toBeVisible()
  await expect(button(page, 'Repair 3 selected…')).toBeEnabled()
})

test('a row copies its id and a prompt to continue from it', async ({ folders, launch }) => {
  const { header, path, title } = await plant(folders.root, 'healthy')
  const { app, page } = await launch()
  const clipboard = () => app.evaluate(({ clipboard }) => clipboard.readText())

  await sessionRow(page, title).click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Copy session id' }).click()
  await expect.poll(clipboard).toBe(header.id)
  await button(page, 'More actions').click()
  await page.getByRole('menuitem', { name: /prompt/ }).click()
  await expect.poll(clipboard).toContain(path)
})

test('the list follows the disk, and a refused drop leaves it open', async ({ folders, launch }) => {
  const first = await plant(folders.root, 'healthy')
  const { page, drop } = await launch()
  await expect(heading(page, 'Nothing needs repair')).toBeVisible()

  appendFileSync(first.path, Buffer.alloc(512))
  await expect(sessionRow(page, first.title)).toContainText('Repairable')
  const second = await plant(folders.root, 'healthy-old-format')
  await expect(sessionRow(page, second.title)).toContainText('Older format')

  await sessionRow(page, first.title).click()
  rmSync(dirname(first.path), { recursive: true })
  await expect(page.getByText('This session is no longer here')).toBeVisible()
  await button(page, 'Back to the sessions').click()

  await drop(join(folders.scratch, 'profile'))
  await expect(page.getByRole('alert')).toBeVisible()
  await expect(titles(page)).toHaveText([second.title])
})

test('a file that is no log says so', async ({ folders, launch }) => {
  const path = join(folders.scratch, 'notes.jsonl')
  writeFileSync(path, 'Milk, eggs, flour.\n')
  const { page, answerDialogs } = await launch()
  await answerDialogs(path)
  await button(page, 'Choose a file…').click()
  await expect(heading(page, 'This file cannot be read')).toBeVisible()
  await expect(button(page, 'Repair…')).toBeHidden()
})

test('a long list draws only the rows in view, and keeps its place', async ({ folders, launch }) => {
  for (let seed = 0; seed < 300; seed++) {
    await writeSession(folders.root, generateSession({ seed, version: 4, turns: 1, title: `Session ${seed}` }))
  }
  const { page } = await launch()
  await expect(heading(page, 'Nothing needs repair')).toBeVisible()
  await button(page, 'Session').click()
  await page.getByRole('grid').press('End')
  await expect(sessionRow(page, 'Session 299')).toBeInViewport()
  expect(await page.getByRole('row').count()).toBeLessThan(30)

  await page.keyboard.press('Enter')
  await button(page, 'Back to the sessions').click()
  await expect(sessionRow(page, 'Session 299')).toBeInViewport()
  await expect(page.getByRole('grid')).toBeFocused()
})

test('markup in titles, messages and paths stays text', async ({ folders, launch }) => {
  const markup = '<img src=x class=planted><b class=planted>{count}</b>'
  const session = generateSession({ seed: 1, version: 4, turns: 2, title: markup, cwd: `/srv/<i class=planted>` })
  setAt(
    session.rows.find(({ type }) => type === 'user/message')!,
    ['data', 'content', 0, 'text'],
    markup,
  )
  const root = join(folders.scratch, process.platform === 'win32' ? '&lt;u&gt;' : '<u class=planted>', 'sessions')
  await writeOldFile(logPath(root, session), Buffer.concat([encodeLog(session), Buffer.alloc(32)]))
  const { page } = await launch({ args: [root] })
  const staysText = async (text: string) => {
    await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible()
    await expect(page.locator('.planted')).toHaveCount(0)
  }

  await staysText(markup)
  await staysText('<i class=planted>')
  await repairFromList(page, markup)
  await staysText(root)
  await button(page, 'Done').click()
  await page.getByRole('tab', { name: 'Transcript' }).click()
  await expect(page.getByRole('tabpanel')).toContainText(markup)
  await staysText(markup)
  await button(page, 'Backups').click()
  await staysText(markup)
})

test('language, theme and recent folders are remembered', async ({ folders, launch }) => {
  const elsewhere = join(folders.scratch, 'copy', 'sessions')
  const { title } = await plant(elsewhere, 'healthy')
  const first = await launch({ args: [elsewhere] })
  await expect(sessionRow(first.page, title)).toBeVisible()
  await first.clickMenu('settings')
  await first.page.getByRole('radio', { name: 'Dark' }).click()
  await first.page.getByRole('radio', { name: '简体中文' }).click()
  await expect(heading(first.page, '设置')).toBeVisible()
  await first.app.close()

  const { page } = await launch()
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
  await button(page, elsewhere).click()
  await expect(sessionRow(page, title)).toContainText('正常')
})
