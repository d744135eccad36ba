import type { Page } from '@playwright/test'
import { setAt, type JsonObject } from '#shared/json.ts'
import { overwriteFrame } from '../src-main/demo/faults/bytes.ts'
import { forkLastTurn } from '../src-main/demo/faults/rows.ts'
import { expect, test } from './app.ts'
import { expectInert, generate, MARKUP, openTab, seriousViolations, store } from './inspect.ts'
import { button, heading } from './repairs.ts'

const entry = (page: Page, text: string) => page.getByRole('article').filter({ hasText: text })
const questions = (rows: JsonObject[]) =>
  rows.filter(({ type, surfaceOp }) => type === 'user/message' && surfaceOp === 'append')
const say = (row: JsonObject | undefined, text: string) => setAt(row!, ['data', 'content', 0, 'text'], text)

test('Markdown is laid out, and nothing in it runs, loads or navigates', async ({ folders, launch }) => {
  const session = generate()
  const markdown = `# Plan\n\n**bold** [a link](https://example.invalid/a) ![a picture](https://example.invalid/b.png)\n\n${MARKUP}\n\n| a |\n| - |\n| cell |\n\n\`\`\`\ncode\u202E\n\`\`\``
  say(questions(session.rows)[0], markdown)
  await store(folders.root, session)
  const { app, page } = await launch()
  const requests: string[] = []
  page.on('request', (request) => requests.push(request.url()))
  await openTab(page, 'Transcript')
  const message = entry(page, 'a picture')
  const address = page.url()

  await expect(message.locator('.markdown strong')).toHaveText('bold')
  await expect(message.getByRole('cell')).toHaveText('cell')
  await expect(message.locator('pre')).toHaveText('codeU+202E')
  await expect(message).toContainText(MARKUP)
  await button(page, 'a link').click()
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('https://example.invalid/a')
  await expectInert(page)
  expect([page.url(), requests.filter((url) => url.includes('example.invalid'))]).toEqual([address, []])

  const call = page.getByRole('button', { name: /^Tool call/ }).first()
  await expect(call).toHaveAttribute('aria-expanded', 'false')
  await call.press('Enter')
  await expect(page.locator('.folded .body')).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])
})

test('a log that DSH refuses is read past its damage, which is marked in place', async ({ folders, launch }) => {
  const session = generate()
  say(questions(session.rows).at(-1), 'After the damage')
  await store(folders.root, session, overwriteFrame(session))
  const { page } = await launch({ theme: 'dark' })
  await openTab(page, 'Transcript')

  await expect(entry(page, 'missing here')).toBeVisible()
  await expect(entry(page, 'After the damage')).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])
  await page.getByRole('radio', { name: 'After repair' }).click()
  await expect(entry(page, 'missing here')).toHaveCount(0)
  await page.getByRole('radio', { name: 'As stored' }).click()
  await page
    .getByRole('button', { name: /Details$/ })
    .first()
    .click()
  await expect(page.getByRole('tab', { name: 'Findings' })).toHaveAttribute('aria-selected', 'true')
})

test('a long conversation is held in part, and only what the model sees can be withdrawn', async ({
  folders,
  launch,
}) => {
  const session = generate({ turns: 62, compactEvery: 20 })
  say(questions(session.rows)[0], 'Long forgotten')
  say(questions(session.rows).at(-1), `A long question. ${'word '.repeat(20_000)}The very end.`)
  await store(folders.root, session)
  const { page } = await launch()
  await openTab(page, 'Transcript')
  const reader = page.getByRole('region', { name: 'The conversation' })
  const withdraw = { name: "Withdraw from the model's view" }

  await expect(entry(page, 'Long forgotten')).toContainText('Replaced')
  await expect(entry(page, 'Long forgotten').getByRole('button', withdraw)).toHaveCount(0)
  await expect(async () => {
    await reader.evaluate((box) => box.scrollTo(0, box.scrollHeight))
    expect(await entry(page, 'A long question.').count()).toBe(1)
  }).toPass({ intervals: [30] })
  expect(await reader.getByRole('article').count()).toBeLessThanOrEqual(150)

  await page.getByRole('button', { name: /^Show all 100,0\d\d characters/ }).click()
  await button(page, 'Last page').click()
  await expect(entry(page, 'The very end.')).toContainText('Part 4 of 4')

  await page.getByRole('searchbox').fill('long FORGOTTEN')
  await page.keyboard.press('Enter')
  await expect(entry(page, 'Long forgotten')).toBeInViewport()
  await page.getByRole('radio', { name: 'What the model sees' }).click()
  await expect(entry(page, 'Summary of earlier messages')).toHaveCount(1)
  await expect(entry(page, 'Long forgotten')).toHaveCount(0)

  await entry(page, 'A long question.').getByRole('button', withdraw).click()
  await expect(page.getByRole('heading', { name: `seq ${Number(questions(session.rows).at(-1)!.seq)} ` })).toBeVisible()
  await button(page, 'See what will change').click()
  await expect(entry(page, 'Added by the repair').first()).toBeVisible()
})

test('a message in the second branch of a fork is withdrawn, and its twin in the first is not', async ({
  folders,
  launch,
}) => {
  const session = generate()
  forkLastTurn(session)
  const [first, second] = questions(session.batches.flat()).slice(-2)
  expect(second!.seq).toBe(first!.seq)
  say(first, 'Asked first')
  say(second, 'Asked second')
  await store(folders.root, session)
  const { page } = await launch()
  await openTab(page, 'Transcript')

  await entry(page, 'Asked second').getByRole('button', { name: "Withdraw from the model's view" }).click()
  await button(page, 'See what will change').click()
  await button(page, 'Back up and apply').click()
  await expect(heading(page, 'Done and verified')).toBeVisible()
  await button(page, 'Done').click()
  await expect(entry(page, 'Asked second')).toContainText('Replaced')
  await page.getByRole('radio', { name: 'What the model sees' }).click()
  await expect(entry(page, 'Asked second')).toHaveCount(0)
  await expect(entry(page, 'Asked first')).toHaveCount(1)
})
