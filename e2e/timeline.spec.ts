import type { Page } from '@playwright/test'
import { appendFileSync } from 'node:fs'
import { setAt } from '#shared/json.ts'
import { appendZeros } from '../src-main/demo/faults/bytes.ts'
import { dropMessageId } from '../src-main/demo/faults/rows.ts'
import { encodeBatch, encodeLog } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { expectInert, generate, MARKUP, openTab, seriousViolations, store } from './inspect.ts'
import { button } from './repairs.ts'

const list = (page: Page, name: string) => page.getByRole('listbox', { name })
const selected = (page: Page, name: string) => list(page, name).getByRole('option', { selected: true })
const field = (page: Page) => page.getByRole('treeitem', { selected: true })
const cursor = (page: Page) => page.locator('.byte.cursor')

async function goTo(page: Page, where: string | number) {
  await page.getByRole('textbox', { name: 'Go to seq or offset' }).fill(String(where))
  await page.keyboard.press('Enter')
}

test('findings, frames, events, fields and bytes share one selection', async ({ folders, launch }) => {
  const session = generate()
  dropMessageId(session)
  const intact = encodeLog(session).length
  await store(folders.root, session, appendZeros(session))
  const { page } = await launch()
  await openTab(page, 'Timeline')

  await expect(selected(page, 'Frames')).toContainText('Zeros')
  await expect(cursor(page)).toHaveAttribute('data-at', String(intact))
  await expect(page.getByText('Not a frame: 4,096 bytes')).toBeVisible()
  await list(page, 'Bytes').press('ArrowLeft')
  await expect(page.getByText('Checksum: four bytes')).toBeVisible()
  await expect(selected(page, 'Frames')).not.toContainText('Zeros')
  expect(await seriousViolations(page)).toEqual([])

  await page.keyboard.press('Shift+F8')
  await expect(page.getByText('Place 1 of 2')).toBeVisible()
  await expect(selected(page, 'Events').getByRole('img', { name: 'Problem' })).toBeVisible()
  await expect(page.getByRole('button', { name: 'Decoded' })).toHaveAttribute('aria-pressed', 'true')
  const seq = await selected(page, 'Events').locator('.seq').innerText()
  await page.getByRole('radio', { name: 'After repair' }).click()
  await expect(selected(page, 'Events')).toContainText('Changed')
  await expect(selected(page, 'Events').locator('.seq')).toHaveText(seq)
  await expect(field(page)).toContainText('id')

  await page.getByRole('tree').press('Home')
  await page.keyboard.press('ArrowDown')
  await expect(field(page)).toContainText('type')
  await expect(cursor(page)).toHaveText('22')
  await list(page, 'Bytes').press('ArrowDown')
  await page.keyboard.press('ArrowDown')
  await expect(field(page)).not.toContainText('type')
})

test('rows are filtered, searched and linked by keyboard, and markup stays text', async ({ folders, launch }) => {
  const session = generate({ compactEvery: 2 })
  const message = session.rows.findLast(({ type }) => type === 'tool/result')!
  setAt(message, ['data', 'message', 'content', 0, 'text'], MARKUP)
  const path = await store(folders.root, session)
  const { page } = await launch({ theme: 'dark' })
  await openTab(page, 'Timeline')
  const rows = session.rows.length

  await page.getByRole('searchbox').fill('ONERROR="doc')
  await expect(page.getByText(`1 of ${rows} rows`)).toBeVisible()
  await list(page, 'Events').press('Home')
  await expect(selected(page, 'Events')).toContainText(MARKUP)
  await expect(field(page)).toContainText(MARKUP)
  await expectInert(page)
  await page.getByRole('searchbox').fill('')
  await expect(page.getByText(`${rows} rows`, { exact: true })).toBeVisible()
  await expect(selected(page, 'Events')).toContainText(MARKUP)
  await list(page, 'Events').press('Enter')
  await expect(selected(page, 'Events')).toContainText('tool/call')
  await button(page, 'Go to its result').click()
  await expect(selected(page, 'Events')).toContainText(MARKUP)

  await goTo(
    page,
    session.rows.findIndex(({ type }) => type === 'user/message'),
  )
  await expect(selected(page, 'Events')).toContainText('Replaced')
  await button(page, 'Go to its replacement').click()
  await expect(selected(page, 'Events')).toContainText('Replacement')
  expect(await seriousViolations(page)).toEqual([])
  await goTo(page, 99_999)
  await expect(page.getByText('This log has nothing at 99999.')).toBeVisible()

  await button(page, 'All types').click()
  await page.getByRole('checkbox', { name: 'turn/start' }).check()
  await page.keyboard.press('Escape')
  await expect(page.getByText(`4 of ${rows} rows`)).toBeVisible()
  appendFileSync(path, encodeBatch([{ type: 'turn/start', seq: rows, time: 1, data: { turn: 5 } }]))
  await expect(page.getByText(`5 of ${rows + 1} rows`)).toBeVisible({ timeout: 15_000 })
})

test('the last byte of a log taller than the browser allows is reached, and the map zooms', async ({
  folders,
  launch,
}) => {
  const session = generate({ turns: 40 })
  const results = session.rows.filter(({ type }) => type === 'tool/result')
  for (const row of results) setAt(row, ['data', 'meta'], 'x'.repeat(300_000))
  const decoded = encodeLog(session, false).length
  expect((decoded / 16) * 20).toBeGreaterThan(2 ** 25)
  await store(folders.root, session)
  const { page } = await launch()
  await openTab(page, 'Timeline')
  const bytes = list(page, 'Bytes')
  const last = bytes.locator(`.byte[data-at="${decoded - 1}"]`)

  await expect(bytes.locator('.byte[data-at="0"]')).toHaveText('7b')
  await bytes.evaluate((box) => box.scrollTo(0, box.scrollHeight))
  await expect(last).toBeInViewport()
  expect(await bytes.getByRole('option').count()).toBeLessThan(40)
  await bytes.press('End')
  await expect(last).toHaveClass(/cursor/)
  await expect(selected(page, 'Events')).toContainText('turn/end')
  await goTo(page, '@1000000')
  await expect(cursor(page)).toHaveAttribute('data-at', '1000000')

  const map = page.getByRole('slider', { name: 'Damage map of the file' })
  await map.press('End')
  await expect(selected(page, 'Events')).toContainText('turn/end')
  await expect(page.getByText(/^Bytes 0–/)).toBeVisible()
  await page.keyboard.press('+')
  await expect(page.getByText(/^Bytes [1-9][\d,]+–/)).toBeVisible()
})
