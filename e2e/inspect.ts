import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'
import { generateSession, type GeneratedSession, type SessionOptions } from '../src-main/demo/generate.ts'
import { encodeLog, logPath, writeOldFile } from '../src-main/demo/write.ts'
import { sessionRow } from './repairs.ts'

const TITLE = 'Under inspection'

export const MARKUP = '<img src=x onerror="document.title=\'ran\'"><script>document.title="ran"</script>'

export const generate = (options: Partial<SessionOptions> = {}) =>
  generateSession({ seed: 7, version: 4, turns: 4, language: 'en', title: TITLE, ...options })

export const store = (root: string, session: GeneratedSession, bytes = encodeLog(session)) =>
  writeOldFile(logPath(root, session), bytes)

export async function openTab(page: Page, name: string) {
  await sessionRow(page, TITLE).click()
  await page.getByRole('tab', { name }).click()
}

export async function expectInert(page: Page) {
  await expect(page.locator('main').locator('img, script, iframe, a')).toHaveCount(0)
  expect(await page.title()).not.toBe('ran')
}

export async function seriousViolations(page: Page) {
  // Electron cannot open the blank page that axe otherwise works in.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id} at ${nodes[0]!.html}`)
}
