import { test as base, expect } from '@playwright/test'
import { rmSync } from 'node:fs'
import { launchApp, makeFolders, type Folders, type LaunchOptions, type RunningApp } from './launch.ts'

export { expect }

interface Fixtures {
  folders: Folders
  /** May be called again after `app.close()`, to restart with the same folders. */
  launch: (options?: LaunchOptions) => Promise<RunningApp>
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async folders({}, use) {
    const folders = makeFolders()
    await use(folders)
    rmSync(folders.scratch, { recursive: true, force: true, maxRetries: 5 })
  },

  async launch({ folders }, use, testInfo) {
    const launched: RunningApp[] = []
    await use(async (options) => {
      const running = await launchApp(folders, options)
      launched.push(running)
      return running
    })
    for (const { app, page } of launched) {
      if (testInfo.status !== testInfo.expectedStatus && !page.isClosed()) {
        await page.screenshot({ path: testInfo.outputPath('failure.png') })
      }
      await app.close()
    }
    expect(launched.flatMap(({ pageErrors }) => pageErrors)).toEqual([])
  },
})
