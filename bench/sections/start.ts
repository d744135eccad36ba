import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { commandLine, makeFolders, type Folders } from '../../e2e/launch.ts'
import { input } from '../inputs/index.ts'
import { sideBySide } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

const beside = (name: string): string => join(import.meta.dirname, '../window', name)

/** From starting Electron until the element is drawn. Playwright would add the same wait to both sides. */
function startTime(folders: Folders, selector: string, root: string, entry?: string): number {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const { executablePath, args, cwd, env } = commandLine(folders, {
    args: [...sandbox, root],
    env: { BENCH_SELECTOR: selector },
  })
  const [built, ...flags] = args
  const options = { cwd, env: { ...env, BENCH_ENTRY: pathToFileURL(entry ?? built!).href }, stdio: 'pipe' } as const
  const start = Date.now()
  return Number(execFileSync(executablePath, [beside('first-paint.js'), ...flags], options).toString()) - start
}

export function measure(): void {
  goalTable()
  for (const name of ['small', 'store-2500'] as const) {
    const folders = makeFolders()
    const [empty, ours] = sideBySide(
      () => ({ ms: startTime(folders, 'p', '', beside('empty.js')) }),
      () => ({ ms: startTime(folders, '[role=gridcell]', input(name).root) }),
    )
    rmSync(folders.scratch, { recursive: true })
    atMost(`First rows of ${name}, against an empty window`, ours.ms, empty.ms, 1.2)
  }
}
