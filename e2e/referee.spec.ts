import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { assembleInstall } from '../src-main/referee/testing.ts'
import { expect, test } from './app.ts'
import { generate, store } from './inspect.ts'
import { button, sessionRow } from './repairs.ts'

test('a chosen DSH judges the sessions, and the list warns when it has gone', async ({ folders, launch }) => {
  // The build that can be assembled here reads only v0 and v1.
  const title = 'An old chat'
  await store(folders.root, generate({ version: 0, title }))
  const install = assembleInstall(join(folders.scratch, 'my dsh'))
  const first = await launch()
  await button(first.page, 'Settings').click()

  await first.answerDialogs(folders.root)
  await button(first.page, 'Choose an install…').click()
  await expect(first.page.getByText(`No installed DSH was found at ${folders.root}`)).toBeVisible()
  await expect(first.page.getByRole('radio', { name: /^Off/ })).toBeChecked()

  await first.answerDialogs(install)
  await button(first.page, 'Choose an install…').click()
  await expect(first.page.getByRole('radio', { name: /^Chosen by you/ })).toBeChecked()
  await button(first.page, 'Sessions').click()
  await expect(first.page.getByText('Judged by your DSH 0.1.3')).toBeVisible()
  await first.app.close()

  rmSync(install, { recursive: true })
  const { page } = await launch()
  await expect(page.getByText(`No installed DSH was found at ${install}`)).toBeVisible()
  await expect(sessionRow(page, title)).toContainText('Older format')
  await expect(page.getByText('Judged by built-in checks')).toBeVisible()
})
