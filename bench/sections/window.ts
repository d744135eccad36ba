import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import type { Bridge } from '#shared/contract/index.ts'
import { input } from '../inputs/index.ts'
import type { InputName } from '../inputs/recipes.ts'
import { table } from '../report.ts'
import { inWatchedApp, scrollThrough, STEP_HEADINGS } from '../window/watched.ts'

// Locators are CSS: Playwright's search by role runs in the page, and would be the longest task there.

const browseStore = (): Promise<void> =>
  inWatchedApp(async ({ page, drop }, step) => {
    table(...STEP_HEADINGS.with(0, 'store-2500'))
    const { root } = input('store-2500')
    const list = page.locator('[role=rowgroup]')
    await step('List', () => drop(root).then(() => list.waitFor()))
    await step('Scroll while scanning', () => scrollThrough(list))
    await step('Rest of the scan', () => page.locator('h1:text-is("Nothing needs repair")').waitFor())
    await step('Scroll', () => scrollThrough(list))
  })

const browseLog = (name: InputName): Promise<void> =>
  inWatchedApp(async ({ page, drop, answerDialogs }, step, scratch) => {
    table(...STEP_HEADINGS.with(0, name))
    const { logs, decoded } = input(name)
    const path = logs[0]!
    const tab = (title: string): Locator => page.locator(`[role=tab]:has-text("${title}")`)
    const list = (label: string): Locator => page.locator(`[role=listbox][aria-label="${label}"]`)
    const show = (title: string, content: Locator) => (): Promise<void> =>
      tab(title)
        .click()
        .then(() => content.first().waitFor())

    await step('Diagnose', () => drop(path).then(() => tab('Timeline').waitFor()))
    await step('Open the timeline', show('Timeline', list('Events').locator('.seq:visible')))
    await step('Scroll the frames', () => scrollThrough(list('Frames')))
    await step('Scroll the events', () => scrollThrough(list('Events')))
    await step('Select 30 events by key', async () => {
      for (let presses = 0; presses < 30; presses++) await list('Events').press('ArrowDown')
    })
    await step('Page through the hex to the last byte', async () => {
      await scrollThrough(list('Bytes'))
      await list('Bytes')
        .locator(`.byte[data-at="${decoded - 1}"]`)
        .waitFor()
    })
    await step('Search', async () => {
      await page.locator('main input[type=search]').last().fill('1 replacement')
      // Each turn has one such row, so only the filtered list shows several.
      await list('Events').locator('[role=option]:has-text("1 replacement")').nth(3).waitFor()
    })
    await step('Open the transcript', show('Transcript', page.locator('article')))
    await step('Scroll the transcript', () => scrollThrough(page.locator('[aria-label="The conversation"]')))
    await answerDialogs(join(scratch, 'export.md'))
    await step('Export as Markdown', () =>
      page.evaluate(async (log) => {
        const { workbench } = window as unknown as { workbench: Bridge }
        const [reply] = await workbench.invoke('saveExport', { path: log, language: 'en', format: 'md', redact: true })
        if (!reply?.ok) throw new Error(reply?.failure.code)
      }, path),
    )
  })

export async function measure(): Promise<void> {
  await browseStore()
  for (const name of ['small', 'large', 'v4-one-frame'] as const) await browseLog(name)
}
