import { expect, type Page } from '@playwright/test'
import { tryLockExclusive } from '@deepseek-ai/node-addon-system/flock'
import { open } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { buildScenario } from '../src-main/demo/build.ts'
import { SCENARIOS } from '../src-main/demo/scenarios.ts'
import { logPath, writeOldFile } from '../src-main/demo/write.ts'

/** Writes a demo scenario as a real user's session, with no demo marker. */
export async function plant(root: string, scenario: string) {
  const logs = buildScenario(scenario, Date.now(), { language: 'en' })
  const paths = await Promise.all(
    logs.map(({ header, filedUnder, bytes }) =>
      writeOldFile(logPath(root, { header: { ...header, cwd: filedUnder } }), bytes),
    ),
  )
  const { header, bytes } = logs[0]!
  return { path: paths[0]!, header, bytes, title: SCENARIOS[scenario]!.title.en }
}

/** Holds a session with DSH's own lock until the handle is closed. */
export async function holdAsDsh(log: string) {
  const handle = await open(join(dirname(log), 'session.lock'), 'a')
  await tryLockExclusive(handle.fd)
  return handle
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
export const heading = (page: Page, name: string | RegExp) => page.getByRole('heading', { name, exact: true })
export const sessionRow = (page: Page, title: string) => page.getByRole('row').filter({ hasText: title })

/** From a session's page to the step that shows the plan. */
export async function showPlan(page: Page) {
  await button(page, 'Repair…').click()
  await button(page, 'See what will change').click()
}

/** From the list, through the wizard, to its receipt. */
export async function repairFromList(page: Page, title: string) {
  await sessionRow(page, title).click()
  await showPlan(page)
  await button(page, 'Back up and repair').click()
  await expect(heading(page, 'Repaired and verified')).toBeVisible()
}
