import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Language } from '#shared/language.ts'

/** A user of its own for one test. Only `scratch` exists at first. */
export function makeFolders() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'workbench 测试-')))
  const home = join(scratch, '.dsh')
  return {
    scratch,
    home,
    root: join(home, 'sessions'),
    data: join(scratch, 'data'),
    userData: join(scratch, 'profile'),
  }
}
export type Folders = ReturnType<typeof makeFolders>

export interface LaunchOptions {
  /** These two are saved as settings before the first launch; a later launch finds what the app left. */
  language?: Language | 'system'
  theme?: 'light' | 'dark' | 'system'
  args?: string[]
  env?: Record<string, string>
}

/** How to start the built app, or the packaged executable that PACKAGED_APP names. */
export function commandLine(folders: Folders, { args = [], env }: LaunchOptions) {
  const packaged = process.env.PACKAGED_APP
  const { ELECTRON_RUN_AS_NODE: _node, DSH_SESSION_ROOT: _root, ...inherited } = process.env
  return {
    executablePath: packaged ?? (createRequire(import.meta.url)('electron') as string),
    args: [
      ...(packaged ? [] : [resolve(process.env.OUT_DIR ?? 'out', 'main/index.js')]),
      `--user-data-dir=${folders.userData}`,
      '--disable-gpu',
      '--use-mock-keychain',
      ...args,
    ],
    cwd: folders.scratch,
    env: {
      XAUTHORITY: join(homedir(), '.Xauthority'),
      ...(inherited as Record<string, string>),
      HOME: folders.scratch,
      DSH_HOME: folders.home,
      DSH_WORKBENCH_DATA: folders.data,
      ...env,
    },
  }
}

/** Drops real files on the window, as the file manager would. */
async function drop(page: Page, files: string[]) {
  const devtools = await page.context().newCDPSession(page)
  const { x, y } = await page.evaluate(() => ({ x: innerWidth / 2, y: innerHeight / 2 }))
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } })
  }
  await devtools.detach()
}

function controls(app: ElectronApplication, page: Page) {
  return {
    drop: (...paths: string[]) => drop(page, paths),
    /** Native dialogs answer with this path from now on; null cancels them. */
    answerDialogs: (path: string | null) =>
      app.evaluate(({ dialog }, answer) => {
        dialog.showOpenDialog = async () => ({ canceled: !answer, filePaths: answer ? [answer] : [] })
        dialog.showSaveDialog = async () => ({ canceled: !answer, filePath: answer ?? '' })
      }, path),
    /** Playwright's keys never reach a native menu, so tests click its items: a MenuCommand or a key of its texts. */
    clickMenu: (id: string) =>
      app.evaluate(({ Menu }, item) => void Menu.getApplicationMenu()!.getMenuItemById(item)!.click(), id),
    async resize(width: number, height: number) {
      const window = await app.browserWindow(page)
      await window.evaluate((target, size) => target.setContentSize(...size), [width, height])
      await page.waitForFunction((size) => innerWidth === size.width && innerHeight === size.height, { width, height })
    },
  }
}

/** Starts the app and waits until its first screen is drawn. */
export async function launchApp(folders: Folders, options: LaunchOptions = {}) {
  const { language = 'en', theme = 'light' } = options
  const settings = join(folders.userData, 'settings.json')
  if (!existsSync(settings)) {
    mkdirSync(folders.userData, { recursive: true })
    writeFileSync(settings, JSON.stringify({ formatVersion: 1, language, theme, useReferee: false }))
  }
  // Without `colorScheme: null` Playwright would force the light scheme on the page.
  const app = await _electron.launch({ ...commandLine(folders, options), colorScheme: null })
  const pageErrors: Error[] = []
  app.context().on('weberror', (error) => pageErrors.push(error.error()))
  const page = await app.firstWindow()
  await page.locator('#app > *').first().waitFor({ state: 'attached' })
  return { app, page, pageErrors, ...controls(app, page) }
}
export type RunningApp = Awaited<ReturnType<typeof launchApp>>
