import { join } from 'node:path'
import type { Language } from '#shared/language.ts'
import type { Header } from '../log/log.ts'
import { generateSession, streamSession } from './generate.ts'
import { SCENARIOS, type Scenario } from './scenarios.ts'
import { encodeLog } from './write.ts'

interface DemoLog {
  scenario: Scenario
  header: Header
  /** The `cwd` whose project folder holds it. */
  filedUnder: string
  bytes: Buffer
  lastTime: number
}

export interface BuildOptions {
  /** Without it, the sessions take turns between the languages. */
  language?: Language
  id?: string
  cwd?: string
}

const MINUTE = 60_000
const projectPath = (project: string): string => join(process.platform === 'win32' ? 'C:\\demo' : '/srv/demo', project)

/** The logs of one scenario, the parent first. The first scenario ended six minutes before `now`, the others earlier. */
export function buildScenario(name: string, now: number, options: BuildOptions): DemoLog[] {
  const rank = Object.keys(SCENARIOS).indexOf(name)
  const language = options.language ?? (rank % 2 === 0 ? 'zh-CN' : 'en')
  const endedAt = now - (6 + 55 * rank ** 2) * MINUTE

  function build(scenario: Scenario, seed: number, identity: { id?: string; parentId?: string }): DemoLog[] {
    const cwd = options.cwd ?? projectPath(scenario.project)
    const script = scenario.lastTurn && [scenario.lastTurn(language)]
    const settings = {
      turns: 4,
      ...scenario.session,
      ...identity,
      seed,
      cwd,
      language,
      script,
      title: scenario.title[language],
    }
    const parentId = streamSession(settings).header.id
    const children = (scenario.children ?? []).flatMap((child, index) => build(child, seed + index + 1, { parentId }))
    // A first recording tells how long the session lasts, and so when it must have begun.
    const duration = generateSession({ ...settings, createdAt: 0 }).rows.at(-1)!.time as number
    const session = generateSession({
      ...settings,
      createdAt: endedAt - duration,
      children: children.map((log) => log.header),
    })
    for (const damage of scenario.damage ?? []) damage(session)
    const filedUnder = scenario.filedUnder === undefined ? cwd : projectPath(scenario.filedUnder)
    const bytes = (scenario.encode ?? encodeLog)(session)
    return [{ scenario, header: session.header, filedUnder, bytes, lastTime: endedAt }, ...children]
  }

  return build(SCENARIOS[name]!, 100 * (rank + 1), { id: options.id })
}
