import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test as base } from './app.ts'

/** A server of the test's own, which counts who connects. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, use) {
    const server = createServer((_request, response) => response.end('reached')).listen(0, '127.0.0.1')
    await once(server, 'listening')
    const probe = { url: `http://127.0.0.1:${server.address().port}/`, connections: 0 }
    server.on('connection', () => probe.connections++)
    await use(probe)
    server.closeAllConnections()
    server.close()
  },
})

const invoke = (page, name, input) =>
  page.evaluate((call) => window.workbench.invoke(...call).then(([reply]) => reply), [name, input])

test('both windows are sandboxed and see nothing but the bridge', async ({ launch }) => {
  const { app, clickMenu } = await launch()
  const [card] = await Promise.all([app.waitForEvent('window'), clickMenu('healthCard')])
  await card.waitForLoadState()
  const confined = {
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  }
  expect(
    await app.evaluate(({ webContents }) =>
      webContents.getAllWebContents().map((each) => each.getLastWebPreferences()),
    ),
  ).toMatchObject([confined, confined])
  for (const page of app.windows()) {
    expect(
      await page.evaluate(() => [typeof require, typeof process, location.origin, Object.keys(window.workbench)]),
    ).toEqual(['undefined', 'undefined', 'workbench://app', ['invoke', 'on', 'pathOf']])
  }
})

test('markup that reached the page could run no script', async ({ launch }) => {
  const { page } = await launch()
  await page.evaluate(() => {
    window.refused = []
    document.addEventListener('securitypolicyviolation', (event) => window.refused.push(event.effectiveDirective))
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }))
    document.body.insertAdjacentHTML('beforeend', '<img src="missing.png" onerror="window.ran = true">')
    setTimeout('window.ran = true')
  })
  await expect
    .poll(() => page.evaluate(() => window.refused.toSorted()))
    .toEqual(['script-src', 'script-src-attr', 'script-src-elem'])
  expect(await page.evaluate(() => window.ran)).toBeUndefined()
})

test('neither the page nor the session reaches a server or a file', async ({ launch, server, folders }) => {
  const file = join(folders.scratch, 'private.txt')
  writeFileSync(file, 'private')
  const { app, page } = await launch()
  for (const url of [server.url, pathToFileURL(file).href]) {
    await expect(page.evaluate((target) => fetch(target, { mode: 'no-cors' }), url)).rejects.toThrow('Failed to fetch')
  }
  await expect(app.evaluate(({ net }, url) => net.fetch(url), server.url)).rejects.toThrow('ERR_BLOCKED_BY_CLIENT')
  expect(await app.evaluate(({ session }) => session.defaultSession.getSpellCheckerLanguages())).toEqual([])
  expect(server.connections).toBe(0)
  expect(await (await fetch(server.url)).text()).toBe('reached')
})

test('the page cannot leave, open a window or gain a permission', async ({ launch, server }) => {
  const { app, page } = await launch()
  expect(await page.evaluate((url) => window.open(url), server.url)).toBeNull()
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  expect(await page.evaluate(async () => (await navigator.permissions.query({ name: 'clipboard-read' })).state)).toBe(
    'denied',
  )
  const prevented = await app.evaluate(({ webContents }, url) => {
    const [contents] = webContents.getAllWebContents()
    void contents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
    return new Promise((resolve) => contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)))
  }, server.url)
  expect(prevented).toBe(true)
  expect(app.windows().map((each) => each.url())).toEqual(['workbench://app/index.html'])
  expect(server.connections).toBe(0)
})

test('main refuses a malformed call, an unknown route and a referee that the page made up', async ({
  launch,
  folders,
}) => {
  const { page } = await launch()
  const refused = { ok: false, failure: { code: 'bad-request' } }
  expect(await invoke(page, 'open', { path: 7 })).toMatchObject(refused)
  expect(await invoke(page, 'saveSettings', { theme: 'purple' })).toMatchObject(refused)
  expect(await invoke(page, 'saveSettings', { refereePath: folders.scratch })).toMatchObject(refused)
  await expect(invoke(page, 'exportQuarantine', {})).rejects.toThrow('No handler registered')
  expect(await invoke(page, 'startup')).toMatchObject({ value: { settings: { theme: 'light', refereePath: null } } })
})

test('main refuses a page that is not its own', async ({ launch }) => {
  const { app } = await launch()
  const reply = await app.evaluate(async ({ BrowserWindow }) => {
    const stranger = new BrowserWindow({
      show: false,
      webPreferences: { nodeIntegration: true, contextIsolation: false },
    })
    await stranger.loadURL('about:blank')
    return stranger.webContents.executeJavaScript("require('electron').ipcRenderer.invoke('route:startup')")
  })
  expect(reply).toMatchObject({ ok: false, failure: { code: 'bad-request' } })
})
