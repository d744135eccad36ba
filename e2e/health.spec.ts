import { AxeBuilder } from '@axe-core/playwright'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catalogue } from '#shared/catalogue/index.ts'
import { HEALTH_TEXTS } from '#shared/health.ts'
import type { JsonObject } from '#shared/json.ts'
import { generateSession } from '../src-main/demo/generate.ts'
import { strugglingTurn } from '../src-main/demo/script.ts'
import { encodeBatch, writeSession } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import type { RunningApp } from './launch.ts'
import { button, heading, sessionRow } from './repairs.ts'

/** A session whose first two turns are on disk, and whose failing third turn is still to be written. */
async function startSession(root: string, title: string) {
  const script = [strugglingTurn('en')]
  const options = { seed: 2, version: 4, turns: 2, contextWindow: 5500, createdAt: Date.now() - 120_000 } as const
  const { header, batches, rows } = generateSession({ ...options, id: title, title, script })
  const written = batches.findLastIndex((batch) => batch.some((row) => row.type === 'turn/start'))
  const path = await writeSession(root, { header, batches: batches.slice(0, written) })
  const append = (batch: JsonObject[]) => appendFileSync(path, encodeBatch(batch))
  return {
    path,
    rows,
    struggle: () => batches.slice(written).forEach(append),
    add: (type: string, data: JsonObject) => append([{ type, seq: rows.length, time: Date.now(), data }]),
  }
}

async function openCard({ app, clickMenu }: RunningApp) {
  const [card] = await Promise.all([app.waitForEvent('window'), clickMenu('healthCard')])
  return card
}

test('the tab follows a session as it is written, and its evidence leads to the timeline', async ({
  folders,
  launch,
}) => {
  const session = await startSession(folders.root, 'Release')
  const { page } = await launch()
  await sessionRow(page, 'Release').getByText('Release').click()
  await page.getByRole('tab', { name: 'Health' }).click()
  const occupancy = page.getByRole('region', { name: 'Context occupancy' })
  const alerts = page.getByRole('region', { name: 'Alerts' })
  await expect(alerts).toContainText('No alerts')
  await expect(occupancy).toContainText(/5\d%.* of 5,500 tokens.*Filling up/)
  await expect(occupancy.getByRole('img', { name: /It peaks at 5\d%/ })).toBeVisible()

  session.struggle()
  await expect(alerts).toContainText(/bash failed 4 times in the same way.*exit-1.*npm run release/)
  await expect(page.getByRole('region', { name: 'Recently ended' })).toContainText('The tool then succeeded')
  session.add('compaction/start', { compactionId: 'c', turn: null })
  await expect(occupancy).toContainText('Compacting')

  const lastFailure = session.rows.findLast((row) => row.type === 'tool/result')!
  await alerts.getByRole('button', { name: `Show event ${lastFailure.seq as number} in the timeline` }).click()
  await expect(page.getByRole('tab', { name: 'Timeline', selected: true })).toBeVisible()
  await expect(page.getByRole('option', { selected: true }).filter({ hasText: 'tool/result' })).toContainText(
    String(lastFailure.seq),
  )
})

test('the card follows the active session, tells of a fatal row at once, and opens its evidence by keyboard', async ({
  folders,
  launch,
}) => {
  const first = await startSession(folders.root, 'First')
  const second = await startSession(folders.root, 'Second')
  const running = await launch({ theme: 'dark' })
  const { app, page } = running
  const card = await openCard(running)
  expect(await (await app.browserWindow(card)).evaluate((window) => window.isResizable())).toBe(false)

  first.struggle()
  await expect(card.getByRole('heading')).toHaveText('First')
  second.struggle()
  await expect(card.getByRole('heading')).toHaveText('Second')
  await expect(card.getByRole('status')).toHaveText('bash failed 4 times in the same way')

  second.add('word-count/state', {})
  await expect(card.getByRole('status')).toHaveText(HEALTH_TEXTS.refused.en)
  await expect(page.getByText(`Second · ${HEALTH_TEXTS.refused.en}`)).toBeVisible()
  const { violations } = await new AxeBuilder({ page: card }).setLegacyMode().analyze()
  expect(violations.map(({ id }) => id)).toEqual([])

  await card.keyboard.press('Tab')
  await card.keyboard.press('Tab')
  await card.keyboard.press('Enter')
  await expect(page.getByRole('tab', { name: 'Health', selected: true })).toBeVisible()
  await expect(heading(page, 'Second')).toBeVisible()
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText(catalogue['unknown-event-type'].en.title)

  await Promise.all([
    card.waitForEvent('close'),
    button(card, 'Close the card')
      .dispatchEvent('click')
      .catch(() => {}),
  ])
  const [again] = await Promise.all([app.waitForEvent('window'), button(page, 'Floating card').click()])
  await expect(again.getByRole('heading')).toHaveText('Second')
})

test('the card says so when there is nothing to follow', async ({ launch }) => {
  const card = await openCard(await launch({ language: 'zh-CN' }))
  await expect(card.getByText(HEALTH_TEXTS.noSession['zh-CN'])).toBeVisible()
})

test('an export is saved where the dialog says, but never into the store', async ({ folders, launch }) => {
  const { path } = await startSession(folders.root, 'Release')
  const { page, answerDialogs } = await launch()
  await expect(sessionRow(page, 'Release')).toBeVisible()
  async function saveTo(out: string | null) {
    await answerDialogs(out)
    const request = { path, format: 'html', language: 'zh-CN', redact: true } as const
    return page.evaluate((input) => window.workbench.invoke('saveExport', input).then(([reply]) => reply), request)
  }
  const out = join(folders.scratch, '对话.html')
  expect(await saveTo(null)).toEqual({ ok: true, value: null })
  expect(await saveTo(out)).toMatchObject({ ok: true, value: { path: out } })
  expect(readFileSync(out, 'utf8')).toContain('第 2 轮')

  const inStore = join(dirname(path), 'session.jsonl')
  expect(await saveTo(inStore)).toMatchObject({ ok: false, failure: { code: 'export-in-store' } })
  expect(existsSync(inStore)).toBe(false)
})
