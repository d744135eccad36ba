import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { generateSession } from '../src-main/demo/generate.ts'
import { writeSession } from '../src-main/demo/write.ts'
import { expect, test } from './app.ts'
import { commandLine } from './launch.ts'

/** Writes a sessions root of one session in the scratch folder, and returns the log's path. */
const storeOf = (folders, name) =>
  writeSession(join(folders.scratch, name), generateSession({ seed: 1, version: 4, turns: 1, title: `About ${name}` }))

const rowOf = (page, name) => page.getByRole('row').filter({ hasText: `About ${name}` })
const saveSettings = (page, changes) =>
  page.evaluate((input) => window.workbench.invoke('saveSettings', input).then(([reply]) => reply), changes)
const firstMenus = (app) => app.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label))
const recentPaths = (app) =>
  app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .getMenuItemById('recent')
      .submenu.items.slice(0, -2)
      .map(({ label }) => label),
  )

test('opens a path from the command line, a second instance, the Dock, the menu and a drop', async ({
  launch,
  folders,
}) => {
  const logs = {}
  for (const name of ['first', 'second 会话', 'docked', 'picked', 'dropped']) logs[name] = await storeOf(folders, name)

  const { app, page, answerDialogs, clickMenu, drop } = await launch({ args: ['first'] })
  await expect(rowOf(page, 'first')).toBeVisible()

  const { executablePath, args, ...options } = commandLine(folders, { args: ['--no-sandbox', 'second 会话'] })
  expect(await once(spawn(executablePath, args, { ...options, stdio: 'ignore' }), 'exit')).toEqual([0, null])
  await expect(rowOf(page, 'second 会话')).toBeVisible()

  await app.evaluate(
    ({ app }, path) => app.emit('open-file', { preventDefault() {} }, path),
    join(folders.scratch, 'docked'),
  )
  await expect(rowOf(page, 'docked')).toBeVisible()

  await answerDialogs(join(folders.scratch, 'picked'))
  await clickMenu('openFolder')
  await expect(rowOf(page, 'picked')).toBeVisible()

  await drop(dirname(logs.dropped))
  await expect(page.getByRole('heading', { name: 'About dropped' })).toBeVisible()
  expect(app.windows()).toHaveLength(1)
})

test('remembers recent folders, language, theme and the window', async ({ launch, folders }) => {
  await storeOf(folders, 'older')
  await storeOf(folders, 'newer')
  const [older, newer] = [join(folders.scratch, 'older'), join(folders.scratch, 'newer')]
  const bounds = { x: 40, y: 50, width: 940, height: 620 }

  const before = await launch({ args: [older] })
  await expect(rowOf(before.page, 'older')).toBeVisible()
  await before.drop(newer)
  await expect(rowOf(before.page, 'newer')).toBeVisible()
  expect(await firstMenus(before.app)).toContain('File')
  await saveSettings(before.page, { language: 'zh-CN', theme: 'dark' })
  expect(await firstMenus(before.app)).toContain('文件')
  await (await before.app.browserWindow(before.page)).evaluate((window, place) => window.setBounds(place), bounds)
  await before.app.close()

  const { app, page, clickMenu } = await launch()
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
  expect(await app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true)
  expect(await (await app.browserWindow(page)).evaluate((window) => window.getBounds())).toEqual(bounds)
  expect(await recentPaths(app)).toEqual([newer, older])
  await app.evaluate(({ Menu }) => void Menu.getApplicationMenu().getMenuItemById('recent').submenu.items[1].click())
  await expect(rowOf(page, 'older')).toBeVisible()
  expect(await recentPaths(app)).toEqual([older, newer])
  await clickMenu('clearRecent')
  expect(await recentPaths(app)).toEqual([])
})

test('takes its language from the system', async ({ launch }) => {
  test.skip(process.platform !== 'linux', 'Only Linux lets one process have a system language of its own.')
  const { app, page } = await launch({ language: 'system', env: { LANGUAGE: 'zh_CN' } })
  await expect(page).toHaveTitle('DSH 修复工作台')
  expect(await firstMenus(app)).toContain('文件')
})

test('the health card keeps its place and outlives the main window', async ({ launch, folders }) => {
  const path = await storeOf(folders, 'watched')
  const { app, page, clickMenu } = await launch({ args: ['watched'] })
  await expect(rowOf(page, 'watched')).toBeVisible()
  const main = await app.browserWindow(page)
  async function openCard() {
    const [card] = await Promise.all([app.waitForEvent('window'), clickMenu('healthCard')])
    await card.locator('#app > *').first().waitFor()
    return { card, window: await app.browserWindow(card) }
  }

  const first = await openCard()
  await first.window.evaluate((window) => window.setPosition(120, 140))
  await Promise.all([first.card.waitForEvent('close'), first.window.evaluate((window) => window.close())])
  const { card, window } = await openCard()
  expect(await window.evaluate((each) => each.getPosition())).toEqual([120, 140])

  await main.evaluate((each) => each.close())
  await expect.poll(() => main.evaluate((each) => each.isVisible())).toBe(false)
  await card.evaluate((input) => window.workbench.invoke('showEvidence', input), { path })
  await expect.poll(() => main.evaluate((each) => each.isVisible())).toBe(true)
  await expect(page.getByRole('tab', { name: 'Health', selected: true })).toBeVisible()
})

test('closing the last window ends the app', async ({ launch }) => {
  test.skip(process.platform === 'darwin', 'A Mac app stays in the Dock.')
  const { app, page } = await launch()
  const exit = once(app.process(), 'exit')
  await (await app.browserWindow(page)).evaluate((window) => void setTimeout(() => window.close()))
  expect(await exit).toEqual([0, null])
})
