import type { ElectronApplication } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Reply } from '#shared/contract/index.ts'
import type { BatchResult } from '#shared/plans.ts'
import { writeOldFile } from '../src-main/demo/write.ts'
import { cacheFile } from '../src-main/store/layout.ts'
import { expect, test } from './app.ts'
import { seriousViolations } from './inspect.ts'
import { button, heading, plant, repairFromList, sessionRow, showPlan } from './repairs.ts'

/** Stands in for the engine, whose own tests cause these failures: a repair runs until it is given its reply. */
async function holdRepairs(app: ElectronApplication) {
  await app.evaluate(({ app, ipcMain }) => {
    ipcMain.removeHandler('route:apply')
    ipcMain.handle('route:apply', () => new Promise((resolve) => (app as NodeJS.EventEmitter).once('reply', resolve)))
  })
  return (reply: Reply<BatchResult>) =>
    expect.poll(() => app.evaluate(({ app }, sent) => app.emit('reply', sent), reply)).toBe(true)
}

test('a repair that ends badly says first what became of the original', async ({ folders, launch }) => {
  const { path, title } = await plant(folders.root, 'zero-fill-tail')
  const { app, page, drop } = await launch()
  const reply = await holdRepairs(app)
  await sessionRow(page, title).click()
  await showPlan(page)
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repairing…')).toBeFocused()
  await drop(folders.root)
  await expect(page.getByText('A repair is running. Open another folder')).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])

  await reply({ ok: false, failure: { code: 'unexpected', params: { cause: 'the worker died' } } })
  await expect(heading(page, 'Your original is either untouched or safely backed up')).toBeFocused()
  await expect(page.getByText('the worker died')).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])

  await button(page, 'Try again').click()
  await button(page, 'Back up and repair').click()
  const reason = { code: 'unsettled', params: { path, cause: 'EIO', folder: folders.data } } as const
  const outcome = { path, status: 'failed', reason, originalUntouched: false } as const
  await reply({ ok: true, value: { batchId: 'b', cancelled: false, outcomes: [outcome] } })
  await expect(heading(page, 'An original was changed before the repair failed')).toBeFocused()
  await expect(page.getByText('EIO')).toBeVisible()
  await button(page, 'Open Backups').click()
  await expect(heading(page, 'Backups')).toBeVisible()
})

test('steps that wait for DSH to quit are named, and done once it has', async ({ folders, launch }) => {
  const { header, title } = await plant(folders.root, 'zero-fill-tail')
  const cache = await writeOldFile(cacheFile(folders.home, header.id)!, Buffer.from('{}'))
  const script = join(folders.scratch, 'node_modules/@deepseek-ai/dsh/lib/bin.js')
  await writeOldFile(script, Buffer.from('process.stdin.resume()'))
  const dsh = spawn(process.execPath, [script], { env: { DSH_HOME: folders.home } })
  const { page } = await launch()
  try {
    await repairFromList(page, title)
    await expect(page.getByText('While DSH is stopped, open Backups here once')).toBeVisible()
    await button(page, 'Backups').click()
    await expect(page.getByRole('option')).toContainText('Waiting for DSH to quit')
    await expect(page.getByText('Reset the session’s cache')).toBeVisible()
    expect(existsSync(cache)).toBe(true)
  } finally {
    dsh.stdin.end()
    await once(dsh, 'exit')
  }
  await expect(page.getByRole('option')).toContainText('Repaired')
  expect(existsSync(cache)).toBe(false)
})
