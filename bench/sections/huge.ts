import { input, Scratch, type Input } from '../inputs/index.ts'
import { diagnose, repair } from '../measure.ts'
import { goalTable, megabytes, table, underMemory } from '../report.ts'
import { inWatchedApp, scrollThrough, STEP_HEADINGS } from '../window/watched.ts'

const GIGABYTE = 1e9

/** All that a person would do with it, in one run of the app. */
const repairInWindow = (original: Input): Promise<void> =>
  inWatchedApp(async ({ page, drop }, step) => {
    using scratch = new Scratch()
    const { logs, decoded } = scratch.copy(original)
    const bytes = page.locator('[role=listbox][aria-label="Bytes"]')
    const press = (label: string): Promise<void> => page.locator(`button:has-text("${label}")`).last().click()
    const shown = (selector: string): Promise<void> => page.locator(selector).first().waitFor()

    table(...STEP_HEADINGS.with(0, 'In the window'))
    await step('Diagnose', () => drop(logs[0]!).then(() => shown('[role=tab]')))
    await step('Show the diff', () => shown('article.change'))
    await step('Page through the hex to the last byte', async () => {
      await press('Timeline')
      await shown('.byte')
      await scrollThrough(bytes)
      await shown(`.byte[data-at="${decoded - 1}"]`)
    })
    await step('Open the transcript', () => press('Transcript').then(() => shown('article')))
    await step('Repair', async () => {
      for (const label of ['Repair…', 'See what will change', 'Back up and repair']) await press(label)
      await shown(':text-is("Repaired and verified")')
    })
  })

export async function measure(): Promise<void> {
  const log = input('huge')
  goalTable()
  underMemory(`Diagnose ${megabytes(log.decoded)} decoded`, diagnose(log, 'repairable'), GIGABYTE)
  underMemory('Repair it', repair(log), GIGABYTE)
  await repairInWindow(log)
}
