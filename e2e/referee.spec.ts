import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { assembleInstall } from '../src-main/referee/testing.ts'
import { expect, test } from './app.ts'
import { generate, store } from './inspect.ts'
import { button, heading, sessionRow } from './repairs.ts'

test('a chosen DSH judges each opened session, and the list warns when it has gone', async ({ folders, launch }) => {
  // The build that can be assembled here reads only v0 and v1.
  const title = 'An old chat'
  await store(folders.root, generate({ version: 0, title }))
  const refused = generate({ seed: 8, version: 0, title: 'A refused chat', id: 'refused' })
  await store(folders.root, refused)
  const afterRestore = `if (artifact.header.id === 'refused') throw new Error('a rule that only this build has')`
  const install = assembleInstall(join(folders.scratch, 'my dsh'), { afterRestore })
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
  await sessionRow(first.page, title).click()
  await expect(heading(first.page, /^This session is healthy/).locator('..')).toContainText('Judged by your DSH 0.1.3')
  await button(first.page, 'Back to the sessions').click()
  await sessionRow(first.page, 'A refused chat').click()
  await expect(heading(first.page, 'This session cannot be fully repaired')).toBeVisible()
  await expect(first.page.getByRole('tabpanel')).toContainText('a rule that only this build has')
  await first.app.close()

  rmSync(install, { recursive: true })
  const { page } = await launch()
  await expect(page.getByText(`No installed DSH was found at ${install}`)).toBeVisible()
  await expect(sessionRow(page, title)).toContainText('Older format')
  await expect(page.getByText('Judged by built-in checks')).toBeVisible()
})
