import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { LANGUAGES } from '#shared/language.ts'
import { launchApp, makeFolders } from './launch.ts'
import { tour } from './tour.ts'

/** None of these shows a path of the machine that takes the pictures. */
const PICTURED = ['sessions', 'findings', 'changes']
const IMAGES = join(import.meta.dirname, '../docs/images')

mkdirSync(IMAGES, { recursive: true })
for (const language of LANGUAGES) {
  const folders = makeFolders()
  const { app, page, resize } = await launchApp(folders, { language })
  try {
    await resize(1280, 800)
    await tour(page, language, async (screen) => {
      if (!PICTURED.includes(screen)) return
      await page.mouse.move(640, 4)
      await page.screenshot({ path: join(IMAGES, `${screen}.${language}.png`) })
    })
  } finally {
    await app.close()
    rmSync(folders.scratch, { recursive: true, force: true })
  }
}
