import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'

/**
 * Playwright drives Electron through Node's inspector, which a packaged app refuses.
 * So PACKAGED_APP (Linux or Windows) is tested as a copy that differs in that one fuse.
 */
export default async function copyPackagedApp() {
  const original = process.env.PACKAGED_APP
  if (!original) return undefined
  const folder = mkdtempSync(join(tmpdir(), 'packaged-app-'))
  cpSync(dirname(original), folder, { recursive: true, verbatimSymlinks: true })
  process.env.PACKAGED_APP = join(folder, basename(original))
  await flipFuses(process.env.PACKAGED_APP, {
    version: FuseVersion.V1,
    [FuseV1Options.EnableNodeCliInspectArguments]: true,
  })
  return () => rmSync(folder, { recursive: true })
}
