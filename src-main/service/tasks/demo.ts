import type { Language } from '#shared/language.ts'
import { writeDemo } from '../../demo/home.ts'
import { demoHome } from '../../store/data-folder.ts'
import { throwDiskFailure } from '../../store/durable.ts'

/** Writes what is missing of the demo, and returns its home. */
export async function ensureDemo({
  dataFolder,
  language,
}: {
  dataFolder: string
  language?: Language
}): Promise<string> {
  const home = demoHome(dataFolder)
  await writeDemo(home, { language }).catch(throwDiskFailure)
  return home
}
