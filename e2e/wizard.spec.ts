import type { Locator, Page } from '@playwright/test'
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catalogue } from '#shared/catalogue/index.ts'
import { setAt } from '#shared/json.ts'
import { forkLastTurn } from '../src-main/demo/faults/rows.ts'
import { generateSession } from '../src-main/demo/generate.ts'
import { encodeLog, logPath, writeOldFile } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { generate, seriousViolations, store } from './inspect.ts'
import { button, heading, holdAsDsh, plant, sessionRow, showPlan } from './repairs.ts'

test('a dropped folder is repaired on disk, and undo brings back every byte', async ({ folders, launch }) => {
  const { path, bytes, title } = await plant(join(folders.scratch, '旧电脑 backup', 'sessions'), 'zero-fill-tail')
  const { page, drop } = await launch()
  await expect(heading(page, 'Drop a folder or a log file here')).toBeVisible()

  await drop(dirname(path))
  await expect(heading(page, title)).toBeVisible()
  await expect(heading(page, 'This session can be repaired')).toBeVisible()
  await expect(page.getByText('invalid frame magic')).toBeVisible()
  await showPlan(page)
  await expect(button(page, 'Back up and repair')).toBeEnabled()
  expect(readFileSync(path).equals(bytes)).toBe(true)

  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
  await expect(page.getByText('4 KB quarantined')).toBeVisible()
  expect(readFileSync(path).equals(bytes.subarray(0, -4096))).toBe(true)

  await button(page, 'Undo this repair').click()
  await button(page, 'Restore').click()
  await expect(heading(page, 'The repair is undone')).toBeVisible()
  expect(readFileSync(path).equals(bytes)).toBe(true)
  await button(page, 'Done').click()
  await expect(heading(page, 'This session can be repaired')).toBeVisible()
})

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeEnabled()
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return
    await page.keyboard.press('Tab')
  }
  throw new Error(`The Tab key never reaches ${target.toString()}`)
}

test('the keyboard alone repairs a session and undoes it', async ({ folders, launch }) => {
  const { path, bytes } = await plant(folders.root, 'tool-call-unanswered')
  const { page } = await launch()
  const press = async (target: Locator) => {
    await tabTo(page, target)
    await page.keyboard.press('Enter')
  }

  await press(page.getByRole('grid'))
  await press(button(page, 'Repair…'))
  await expect(heading(page, '1 problem was found')).toBeFocused()
  await press(button(page, 'See what will change'))
  await expect(heading(page, 'What will change')).toBeFocused()
  await press(button(page, 'Back up and repair'))
  await expect(heading(page, 'Repaired and verified')).toBeFocused()
  expect(readFileSync(path).equals(bytes)).toBe(false)

  await press(button(page, 'Undo this repair'))
  await expect(button(page, 'Cancel')).toBeFocused()
  await press(button(page, 'Restore'))
  await expect(heading(page, 'The repair is undone')).toBeVisible()
  expect(readFileSync(path).equals(bytes)).toBe(true)
})

test('a session that DSH holds is not written until DSH lets go', async ({ folders, launch }) => {
  test.skip(process.platform === 'win32', 'DSH’s lock add-on is for POSIX; on Windows DSH uses a semaphore.')
  const { path, bytes, title } = await plant(folders.root, 'tool-call-unanswered')
  const { page } = await launch()
  let lock = await holdAsDsh(path)
  await sessionRow(page, title).click()
  await showPlan(page)
  await expect(page.getByRole('alert')).toContainText('How to quit DSH fully')
  await expect(button(page, 'Back up and repair')).toBeDisabled()

  expect(await seriousViolations(page)).toEqual([])

  // The step's own check must have ended, or it could be the one that finds the lock free.
  await expect(button(page, 'Check again').locator('.spin')).toBeHidden()
  await lock.close()
  await button(page, 'Check again').click()
  await expect(button(page, 'Back up and repair')).toBeEnabled()

  // DSH comes back between the plan and the click.
  lock = await holdAsDsh(path)
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Your original is untouched')).toBeVisible()
  await expect(page.getByText('How to quit DSH fully')).toBeVisible()
  expect(await seriousViolations(page)).toEqual([])
  expect(readFileSync(path).equals(bytes)).toBe(true)
  expect(readdirSync(dirname(path)).sort()).toEqual(['session.lock', 'session.v4.jsonl.zstd'])

  await lock.close()
  await button(page, 'Try again').click()
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
})

test('high risk waits for a consent of its own, which lapses when the plan changes', async ({ folders, launch }) => {
  const { path, bytes, title } = await plant(folders.root, 'frame-checksum-failed')
  const { page } = await launch()
  await sessionRow(page, title).click()
  await expect(heading(page, 'This session can be repaired, with some loss')).toBeVisible()
  await showPlan(page)
  const consent = page.getByRole('checkbox', { name: /I agree/ })
  await expect(page.getByText('This sets part of the conversation aside').locator('..')).toContainText(/\d+ bytes/)
  await expect(consent).not.toBeChecked()
  await expect(button(page, 'Back up and repair')).toBeDisabled()
  await consent.check()
  await expect(button(page, 'Back up and repair')).toBeEnabled()

  appendFileSync(path, Buffer.alloc(64))
  await expect(consent).not.toBeChecked()
  await expect(button(page, 'Back up and repair')).toBeDisabled()
  expect(readFileSync(path).subarray(0, -64).equals(bytes)).toBe(true)

  await consent.check()
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
})

test('a finding that is switched off stays off across a visit to the timeline', async ({ folders, launch }) => {
  const { title } = await plant(folders.root, 'pile-up')
  const { page } = await launch()
  await sessionRow(page, title).click()
  await button(page, 'Repair…').click()
  await page.getByRole('button', { name: new RegExp(catalogue['lone-surrogate'].en.title) }).click()
  await page.getByRole('checkbox', { name: 'Repair this' }).uncheck()
  await button(page, 'See what will change').click()
  const leftOver = page.getByText('These problems will remain').locator('..')
  await expect(leftOver).toContainText(catalogue['lone-surrogate'].en.title)

  await button(page, 'Look at the timeline').click()
  await expect(page.getByRole('tab', { name: 'Timeline' })).toHaveAttribute('aria-selected', 'true')
  await button(page, 'Backups').click()
  await button(page, 'Back to the repair').click()
  await expect(leftOver).toContainText(catalogue['lone-surrogate'].en.title)

  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired, but problems remain')).toBeVisible()
})

test('keeping only the later branch of a fork is shown as chosen, and needs consent', async ({ folders, launch }) => {
  const session = generate()
  forkLastTurn(session)
  const questions = session.batches.flat().filter(({ type }) => type === 'user/message')
  for (const [at, row] of questions.slice(-2).entries()) setAt(row, ['data', 'content', 0, 'text'], `Branch ${at + 1}`)
  await store(folders.root, session)
  const { page } = await launch()
  const { choices, repair } = catalogue['seq-forked-branches'].en
  await button(page, 'Repair…').click()
  await page.getByRole('radio', { name: choices!['keep-second'] }).check()
  await button(page, 'See what will change').click()
  await expect(page.getByText('This sets part of the conversation aside').locator('..')).toContainText('Branch 1')
  await expect(page.getByText(choices!['keep-second']!)).toBeVisible()
  await expect(page.getByText(repair)).toBeHidden()

  await page.getByRole('checkbox', { name: /I agree/ }).check()
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
  await button(page, 'Done').click()
  await page.getByRole('tab', { name: 'Transcript' }).click()
  await expect(page.getByRole('tabpanel')).toContainText('Branch 2')
  await expect(page.getByRole('tabpanel')).not.toContainText('Branch 1')
})

test('an optional repair runs only when it is switched on', async ({ folders, launch }) => {
  const { path, bytes, title } = await plant(folders.root, 'torn-tail')
  const { page } = await launch()
  await sessionRow(page, title).click()
  await expect(heading(page, /^This session is healthy/)).toBeVisible()
  await expect(button(page, 'Repair…')).toBeHidden()

  await page.getByRole('checkbox', { name: 'Also make this optional change' }).check()
  await showPlan(page)
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
  expect(readFileSync(path).equals(bytes)).toBe(false)
  await button(page, 'Done').click()
  await expect(page.getByText('No problems found')).toBeVisible()
})

test('a batch takes low risk, medium on request and never high, and has one undo', async ({ folders, launch }) => {
  const scenarios = [
    'zero-fill-tail',
    'header-frame-multiline',
    'tool-call-unanswered',
    'frame-checksum-failed',
    'healthy',
  ]
  const planted = await Promise.all(scenarios.map((scenario) => plant(folders.root, scenario)))
  const changed = () => planted.map(({ path, bytes }) => !readFileSync(path).equals(bytes))
  const { page } = await launch()

  await button(page, 'Repair all safe…').click()
  // The second click lands on the button that repairs, and must not count.
  await button(page, 'See what will change').dblclick()
  await expect(button(page, 'Back up and repair 2 sessions')).toBeEnabled()
  await expect(heading(page, /^1 session is left out/)).toBeVisible()
  await page.getByRole('checkbox', { name: 'Also repair this session' }).check()
  await button(page, 'Back up and repair 3 sessions').click()
  await expect(heading(page, '3 sessions repaired and verified')).toBeVisible()
  await expect(page.getByText('1 session was left out because of its risk')).toBeVisible()
  expect(changed()).toEqual([true, true, true, false, false])

  await button(page, 'Undo all 3 repairs').click()
  await button(page, 'Restore').click()
  await expect(heading(page, 'The repair is undone')).toBeVisible()
  expect(changed()).toEqual([false, false, false, false, false])
})

test('a batch that is stopped leaves each log wholly old or wholly new, and says so', async ({ folders, launch }) => {
  const logs = await Promise.all(
    Array.from({ length: 150 }, async (_, seed) => {
      const session = generateSession({ seed, version: 4, turns: 1 })
      const whole = encodeLog(session)
      const broken = Buffer.concat([whole, Buffer.alloc(16)])
      return { whole, broken, path: await writeOldFile(logPath(folders.root, session), broken) }
    }),
  )
  const { page } = await launch()
  await button(page, 'Repair all safe…').click()
  await button(page, 'See what will change').click()
  // Pressed from inside the page at the first finished session: a round trip could outlast the batch.
  await page.evaluate(() => {
    new MutationObserver(() => {
      const stop = [...document.querySelectorAll('button')].find(({ textContent }) => textContent.trim() === 'Stop')
      if (/[1-9]\d* \/ 150/.test(document.body.textContent)) stop?.click()
    }).observe(document.body, { subtree: true, childList: true, characterData: true })
  })
  await button(page, 'Back up and repair 150 sessions').click()

  const ending = await heading(page, /repaired, the rest left untouched$/).innerText()
  const count = (side: 'whole' | 'broken') => logs.filter((log) => readFileSync(log.path).equals(log[side])).length
  expect(count('whole')).toBe(parseInt(ending))
  expect(count('broken')).toBe(150 - parseInt(ending))
})

test('a misplaced session folder is moved from the top of the list', async ({ folders, launch }) => {
  const { path, header, bytes } = await plant(folders.root, 'path-identity-mismatch')
  const { page } = await launch()
  await button(page, 'Review and repair…').click()
  await button(page, 'See what will change').click()
  await button(page, 'Back up and repair').click()
  await button(page, 'Done').click()
  await expect(heading(page, 'Nothing needs repair')).toBeVisible()
  expect(existsSync(path)).toBe(false)
  expect(readFileSync(logPath(folders.root, { header })).equals(bytes)).toBe(true)
})
