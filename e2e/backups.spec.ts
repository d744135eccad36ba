import type { Page } from '@playwright/test'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { catalogue } from '#shared/catalogue/index.ts'
import { generateSession } from '../src-main/demo/generate.ts'
import { encodeBatch, encodeLog, logPath, writeOldFile } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { button, plant, repairFromList } from './repairs.ts'

async function repairAndShowBackups(page: Page, title: string) {
  await repairFromList(page, title)
  await button(page, 'Done').click()
  await button(page, 'Backups').click()
}

test('a backup is listed, exported and restored', async ({ folders, launch }) => {
  const { path, bytes, title } = await plant(folders.root, 'zero-fill-tail')
  const { page, answerDialogs } = await launch()
  await button(page, 'Backups').click()
  await expect(page.getByText('No backups yet')).toBeVisible()
  await button(page, 'Sessions').click()
  await repairAndShowBackups(page, title)
  await expect(page.getByRole('option')).toContainText(catalogue['zero-fill-tail'].en.title)

  const exported = join(folders.scratch, 'set aside')
  await answerDialogs(exported)
  await button(page, 'Export what was set aside…').click()
  await expect(page.getByText(`Saved to ${exported}`)).toBeVisible()
  expect(readFileSync(exported, 'utf8')).toMatch(/"redacted":true.*"length":4096\}/s)

  await button(page, 'Restore the original…').click()
  await button(page, 'Restore').click()
  await expect(page.getByRole('option')).toContainText('Undone')
  expect(readFileSync(path).equals(bytes)).toBe(true)
})

test('a session that has grown is confirmed, and restored only by force', async ({ folders, launch }) => {
  const { header, batches } = generateSession({
    seed: 1,
    version: 4,
    turns: 3,
    title: 'Goes on',
    createdAt: Date.now(),
  })
  const lastTurn = batches.findLastIndex((batch) => batch.some(({ type }) => type === 'turn/start'))
  const broken = Buffer.concat([encodeLog({ header, batches: batches.slice(0, lastTurn) }), Buffer.alloc(64)])
  const path = await writeOldFile(logPath(folders.root, { header }), broken)
  const { page } = await launch()
  await repairFromList(page, 'Goes on')
  await button(page, 'Done').click()

  appendFileSync(path, encodeBatch(batches.slice(lastTurn).flat()))
  const grown = readFileSync(path)
  await button(page, 'Backups').click()
  await expect(page.getByRole('option')).toContainText('Confirmed in DSH')

  await button(page, 'Restore the original…').click()
  await button(page, 'Restore').click()
  await expect(page.getByRole('alertdialog')).toContainText('This has changed since the repair')
  await expect(button(page, 'Cancel')).toBeFocused()
  expect(readFileSync(path).equals(grown)).toBe(true)

  await button(page, 'Restore anyway').click()
  await expect(page.getByRole('option')).toContainText('Undone')
  expect(readFileSync(path).equals(broken)).toBe(true)
})

test('a backup is deleted only after confirmation, and the session stays repaired', async ({ folders, launch }) => {
  const { path, title } = await plant(folders.root, 'header-frame-multiline')
  const { page } = await launch()
  await repairAndShowBackups(page, title)
  const repaired = readFileSync(path)
  const backup = await page.getByRole('button', { name: folders.data }).innerText()

  await button(page, 'Delete this backup…').click()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alertdialog')).toBeHidden()
  expect(existsSync(backup)).toBe(true)

  await button(page, 'Delete this backup…').click()
  await button(page, 'Delete for good').click()
  await expect(page.getByText('No backups yet')).toBeVisible()
  expect(existsSync(backup)).toBe(false)
  expect(readFileSync(path).equals(repaired)).toBe(true)
})
