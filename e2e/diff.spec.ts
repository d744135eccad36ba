import { asObject, setAt } from '#shared/json.ts'
import { appendZeros } from '../src-main/demo/faults/bytes.ts'
import { loseToolResult } from '../src-main/demo/faults/rows.ts'
import { encodeLog } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { expectInert, generate, MARKUP, openTab, seriousViolations, store } from './inspect.ts'
import { button } from './repairs.ts'

test('an invented event is marked, its neighbours unfold, and it leads to the timeline', async ({
  folders,
  launch,
}) => {
  const session = generate()
  loseToolResult(session)
  await store(folders.root, session, appendZeros(session))
  const { page } = await launch()
  await openTab(page, 'Findings')
  await page.getByRole('checkbox', { name: 'Show the whole repair' }).check()
  const diff = page.getByRole('region', { name: 'Changes, before and after' })

  await expect(diff.getByRole('article').filter({ hasText: 'Bytes taken out' })).toContainText('4,096 bytes at offset')
  const invented = diff.getByRole('article').filter({ hasText: 'Added by the repair' })
  await expect(invented).toContainText('tool/result')
  await expect(invented).not.toContainText('surfaceOp')
  await invented.getByRole('button', { name: /more lines/ }).click()
  await expect(invented).toContainText('surfaceOp')

  await expect(diff.locator('.brief')).toHaveCount(0)
  await button(page, 'Show the rows before the change below').last().press('Enter')
  await expect(diff.locator('.brief').first()).toBeVisible()
  await expect(button(page, 'Show the rows before the change below').last()).toBeFocused()
  expect(await seriousViolations(page)).toEqual([])

  await invented.getByRole('button', { name: 'Show in the timeline' }).click()
  await expect(page.getByRole('radio', { name: 'After repair' })).toBeChecked()
  await expect(page.getByRole('listbox', { name: 'Events' }).getByRole('option', { selected: true })).toContainText(
    'Added by the repair',
  )
})

test('many changes are paged, and what changed is marked as inert, visible text', async ({ folders, launch }) => {
  const session = generate({ turns: 30 })
  for (const [index, row] of session.rows.filter(({ type }) => type === 'turn/end').entries()) {
    setAt(row, ['stray'], `${index} ${MARKUP}\u202E`)
  }
  await store(folders.root, session)
  const { page } = await launch({ theme: 'dark' })
  await openTab(page, 'Findings')
  const changes = page.getByRole('article').filter({ hasText: 'turn/end' })

  await expect(changes).toHaveCount(20)
  await expect(changes.first().locator('.differs')).toHaveText(`stray: ${JSON.stringify(`0 ${MARKUP}U+202E`)}`)
  await expectInert(page)
  expect(await seriousViolations(page)).toEqual([])
  await button(page, 'Last page').click()
  await expect(page.getByText('21–30 of 30')).toBeVisible()
  await expect(changes).toHaveCount(10)

  await page.getByRole('checkbox', { name: 'Repair this' }).uncheck()
  await expect(page.getByText('This repair is switched off')).toBeVisible()
})

test('both branches of a fork can be read, and the diff follows the choice', async ({ folders, launch }) => {
  const session = generate()
  const from = session.rows.findLastIndex(({ type }) => type === 'turn/start')
  const rival = structuredClone(session.rows.slice(from)).map(
    (row) => ({ ...row, time: Number(row.time) + 1 }) as typeof row,
  )
  setAt(asObject(rival.find(({ type }) => type === 'user/message')), ['data', 'content', 0, 'text'], 'Asked elsewhere')
  await store(folders.root, session, encodeLog({ ...session, batches: [...session.batches, rival] }))
  const { page } = await launch()
  await openTab(page, 'Findings')

  await expect(page.getByRole('list', { name: 'Written second' })).toContainText('Asked elsewhere')
  await expect(page.getByRole('list', { name: 'Written first' })).not.toContainText('Asked elsewhere')
  await expect(page.locator('ins').first()).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])
  await page.getByRole('radio', { name: /written first/ }).check()
  await expect(
    page.getByRole('article').filter({ hasText: 'Removed' }).filter({ hasText: 'Asked elsewhere' }),
  ).toBeVisible()
  await button(page, 'Read it').last().click()
  await expect(page.locator('.pointed')).toContainText('Asked elsewhere')
})
