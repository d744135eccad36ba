import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { sessionFolder } from '../store/layout.ts'
import { buildScenario, type BuildOptions } from './build.ts'
import { refuseRealStore } from './guard.ts'
import { readMarker, writeMarker, type DemoEntry } from './marker.ts'
import { SCENARIOS } from './scenarios.ts'
import { logPath, writeOldFile } from './write.ts'

interface DemoOptions extends BuildOptions {
  /** All of them when absent. */
  scenario?: string
}

/** Where a demo session was put, and where a repair may have moved it. */
export const foldersOf = (root: string, { id, cwd, filedUnder }: DemoEntry): string[] => [
  ...new Set([sessionFolder(root, { id, cwd: filedUnder }), sessionFolder(root, { id, cwd })]),
]

/** Writes the demo sessions that are not in `root` yet, and returns all that were asked for. It overwrites nothing. */
export async function writeDemoSessions(root: string, options: DemoOptions): Promise<DemoEntry[]> {
  refuseRealStore(root)
  const entries = new Map(readMarker(root).map((entry) => [entry.id, entry]))
  const asked: DemoEntry[] = []
  await mkdir(root, { recursive: true })
  for (const scenario of options.scenario === undefined ? Object.keys(SCENARIOS) : [options.scenario]) {
    for (const { header, filedUnder, bytes, lastTime } of buildScenario(scenario, Date.now(), options)) {
      const { id, createdAt } = header
      const fresh = { scenario, id, createdAt, cwd: header.cwd!, filedUnder, sha256: hash('sha256', bytes), lastTime }
      const earlier = entries.get(id)
      const present = [earlier ?? fresh, fresh].flatMap((entry) => foldersOf(root, entry)).some(existsSync)
      if (present && earlier?.scenario !== scenario) throw new WorkbenchError('demo-id-taken', { id, path: root })
      asked.push(present ? earlier! : fresh)
      if (present) continue
      // The marker comes first, so that a crash leaves no session that removal does not know.
      await writeMarker(root, [...entries.set(id, fresh).values()])
      await writeOldFile(logPath(root, { header: { ...header, cwd: filedUnder } }), bytes, lastTime)
    }
  }
  return asked
}

export const writeDemo = (home: string, options: DemoOptions = {}): Promise<DemoEntry[]> =>
  writeDemoSessions(join(home, 'sessions'), options)
