import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { commandLine, makeFolders } from '../../e2e/launch.ts'
import { input } from '../inputs/index.ts'
import { median } from '../measure.ts'
import { atMost, goalTable } from '../report.ts'

const LAUNCHES = 5
const beside = (name: string): string => join(import.meta.dirname, '../window', name)

/** From starting Electron until the element is drawn. Playwright would add the same wait to both sides. */
function startTime(selector: string, root: string, entry?: string): number {
  const folders = makeFolders()
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const { executablePath, args, cwd, env } = commandLine(folders, {
    args: [...sandbox, root],
    env: { BENCH_SELECTOR: selector },
  })
  const [built, ...flags] = args
  const options = { cwd, env: { ...env, BENCH_ENTRY: pathToFileURL(entry ?? built!).href }, stdio: 'pipe' } as const
  const launch = (): number => {
    const start = Date.now()
    return Number(execFileSync(executablePath, [beside('first-paint.js'), ...flags], options).toString()) - start
  }
  const launches = Array.from({ length: LAUNCHES }, launch)
  rmSync(folders.scratch, { recursive: true })
  return median(launches, (ms) => ms)
}

export function measure(): void {
  goalTable()
  const empty = startTime('p', '', beside('empty.js'))
  for (const name of ['small', 'store-2500'] as const) {
    atMost(`First rows of ${name}, against an empty window`, startTime('[role=gridcell]', input(name).root), empty, 1.2)
  }
}
