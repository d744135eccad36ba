import { expect, type Page } from '@playwright/test'
import { catalogue } from '#shared/catalogue/index.ts'
import type { Language } from '#shared/language.ts'
import { SCENARIOS } from '../src-main/demo/scenarios.ts'
import appTexts from '../src-renderer/app/texts.ts'
import backupTexts from '../src-renderer/backups/texts.ts'
import componentTexts from '../src-renderer/components/texts.ts'
import sessionTexts from '../src-renderer/session/texts.ts'
import listTexts from '../src-renderer/sessions/texts.ts'
import startTexts from '../src-renderer/start/texts.ts'
import wizardTexts from '../src-renderer/wizard/texts.ts'
import { button, heading, sessionRow } from './repairs.ts'

/** Walks a fresh app through the demo, and calls `visit` on every screen once it has loaded. */
export async function tour(page: Page, language: Language, visit: (screen: string) => Promise<void>) {
  const app = appTexts[language]
  const start = startTexts[language]
  const list = listTexts[language]
  const session = sessionTexts[language]
  const wizard = wizardTexts[language]
  const backups = backupTexts[language]

  const click = (name: string) => button(page, name).click()
  const clickMain = () => page.locator('.foot .primary').click()
  const go = (name: string) => page.getByRole('navigation').getByRole('button', { name }).click()

  async function arrive(screen: string) {
    await expect(page.locator('.spin').filter({ visible: true })).toHaveCount(0)
    await expect(page.locator('.loading')).toHaveCount(0)
    await visit(screen)
  }

  async function peek(screen: string, name: string | RegExp) {
    await button(page, name).first().click()
    await page.locator('[role=dialog], [role=alertdialog], [role=menu]').waitFor()
    await arrive(screen)
    await page.keyboard.press('Escape')
  }

  async function openSession(scenario: string) {
    const title = SCENARIOS[scenario]!.title[language]
    await go(app.sessions)
    await page.getByRole('searchbox').fill(title)
    await sessionRow(page, title).click()
    await heading(page, title).waitFor()
  }

  async function openTab(tab: keyof typeof session.tab) {
    await page.getByRole('tab', { name: session.tab[tab] }).click()
    await expect(page.getByRole('tabpanel').first()).not.toBeEmpty()
    await arrive(tab)
  }

  await heading(page, start.title).waitFor()
  await arrive('welcome')
  await go(app.backups)
  await page.getByText(backups.none).waitFor()
  await arrive('no-backups')
  await go(app.sessions)
  await click(start.demo)
  await page.getByText(list.demoNote).waitFor()
  await arrive('sessions')
  await peek('legend', list.legend)
  await peek('switcher', new RegExp(start.switch))

  await openSession('health-alerts')
  await openTab('health')
  await openSession('frame-checksum-failed')
  await click(session.repairIt)
  await click(wizard.seeChanges)
  await arrive('consent')
  await click(componentTexts[language].cancel)

  await openSession('pile-up')
  await page
    .getByRole('button', { expanded: false, name: new RegExp(catalogue['tool-call-unanswered'][language].title) })
    .click()
  await openTab('findings')
  await peek('menu', list.actions)
  await openTab('timeline')
  await openTab('transcript')
  await openTab('tools')
  await click(session.repairIt)
  await button(page, wizard.seeChanges).waitFor()
  await arrive('review')
  await click(wizard.seeChanges)
  await arrive('changes')
  await clickMain()
  await heading(page, wizard.ending.verified.title).waitFor()
  await arrive('receipt')
  await click(wizard.done)
  await page.getByRole('tab', { name: session.tab.findings }).click()
  await arrive('repaired')

  await go(app.sessions)
  await page.getByRole('searchbox').clear()
  await click(list.repairStore)
  await arrive('store-review')
  await click(wizard.seeChanges)
  await arrive('store-changes')
  await clickMain()
  await click(wizard.done)
  await click(list.repairAll)
  await arrive('batch-review')
  await click(wizard.seeChanges)
  await arrive('batch-changes')
  await clickMain()
  await button(page, wizard.done).waitFor()
  await arrive('batch-result')
  await click(wizard.done)

  await go(app.backups)
  await button(page, backups.restoreOne).waitFor()
  await arrive('backups')
  await peek('restore', backups.restoreOne)
  await go(app.settings)
  await heading(page, app.settings).waitFor()
  await arrive('settings')
}
