import { hash } from 'node:crypto'
import { join } from 'node:path'
import { catalogue } from '#shared/catalogue/index.ts'
import { higherRisk, type Risk } from '#shared/findings.ts'
import type { PlanOptions, Transform } from '#shared/plans.ts'
import type { Location } from '#shared/sessions.ts'
import { generationName } from '../log/names.ts'
import { planRepair, type Plan } from '../repair/plan.ts'
import { rightFolder, type Copy } from './copies.ts'
import { idOf, type StoreFault } from './faults.ts'
import { sessionFolder } from './layout.ts'
import { scopeOf } from './listing.ts'
import { Memory } from './memory.ts'
import { surveyRoot, type Survey } from './survey.ts'

export interface StorePlan extends Survey {
  root: string
  /** Each is one transaction: the faults of one session, or the occurrences of one other finding. */
  tasks: StoreFault[][]
  /** Changes when the tasks do, or the logs they rest on. */
  identity: string
}

/** What is to become of the logs that claim one session. */
export interface Arrangement {
  keeper: Copy
  target: string
  /** Set when the keeper has to be written anew. */
  rewrite?: Plan
  /** `sibling` keeps a loser's own messages as a new session. `lost` counts those that only the backup will hold. */
  losers: { copy: Copy; files: string[]; sibling?: { plan: Plan; target: string }; lost: number }[]
  risk: Risk
}

export const keeperOf = ({ remedy }: StoreFault): Copy | undefined =>
  remedy && 'keeper' in remedy ? remedy.keeper : undefined

export async function planStore(
  location: Location & { root: string },
  options: PlanOptions,
  only?: string[],
): Promise<StorePlan> {
  const survey = await surveyRoot(location.root, location.home, new Memory())
  const inScope = scopeOf(location)
  const named = only && new Set(only)
  const chosen = survey.faults.filter((fault) => {
    const { code, file, sessions = [], remedy, blocks } = fault
    const id = idOf(fault)
    const wanted = catalogue[code].severity === 'error' ? !options.skip?.includes(id) : options.accept?.includes(id)
    // What breaks the whole list keeps the opened sessions from opening too.
    const concerns = named
      ? sessions.some((log) => named.has(log))
      : blocks === 'list' || [file, ...sessions].some(inScope)
    return remedy && wanted && concerns
  })
  const tasks = [...Map.groupBy(chosen, (fault) => keeperOf(fault)?.path ?? idOf(fault)).values()]
  // A stray goes before the folder it lies in is moved.
  tasks.sort(([a], [b]) => Number(b?.remedy?.kind === 'set-aside') - Number(a?.remedy?.kind === 'set-aside'))
  return { ...survey, root: location.root, tasks, identity: hash('sha256', JSON.stringify(tasks)) }
}

/** Shaped like DSH's own ids, and the same for the same log. */
function siblingId({ id, size, version, path }: Copy): string {
  const hex = hash('sha256', `${id} ${size} ${version} ${path}`)
  return `session-${hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')}`
}

/** An older generation that stays is not set aside with the one above it. */
function filesOf(loser: Copy, winner: Copy): string[] {
  const files = [loser.path, ...loser.older]
  return files.includes(winner.path) ? files.slice(0, files.indexOf(winner.path)) : files
}

export async function arrange(
  faults: StoreFault[],
  current: Copy,
  store: StorePlan,
  options: PlanOptions,
): Promise<Arrangement> {
  const { root, compressed, projects } = store
  const planFor = (copy: Copy, transform?: Transform): Promise<Plan> =>
    planRepair(
      copy.path,
      { folderId: copy.id, projectCwd: projects.cwdAround(copy), olderLogs: copy.older },
      { transform },
    )
  const targetOf = ({ result: { header } }: Plan): string =>
    join(sessionFolder(root, header), generationName(header.version, compressed))

  const rivals = faults.flatMap((fault) => {
    if (fault.remedy?.kind !== 'rival') return []
    const { choices } = fault.remedy
    return {
      ...fault.remedy,
      choice: choices.find((choice) => choice === options.choices?.[idOf(fault)]) ?? choices[0],
    }
  })
  const [winner] = rivals.filter(({ choice }) => choice === 'keep-other').sort((a, b) => b.onlyHere - a.onlyHere)
  const keeper = winner?.rival ?? current
  const losers: Arrangement['losers'] = []
  if (winner) losers.push({ copy: current, files: filesOf(current, keeper), lost: winner.onlyThere })
  for (const { rival, choice, onlyHere } of rivals.filter((each) => each !== winner)) {
    const plan = choice === 'keep-current' ? undefined : await planFor(rival, { kind: 'copy', id: siblingId(rival) })
    const sibling = plan?.summary.publishable ? { plan, target: targetOf(plan) } : undefined
    losers.push({ copy: rival, files: filesOf(rival, keeper), sibling, lost: sibling ? 0 : onlyHere })
  }

  const places = faults.flatMap(({ remedy }) => (remedy?.kind === 'place' ? remedy : []))
  const cwd = places.find((remedy) => remedy.cwd !== undefined)?.cwd
  const moves = winner !== undefined || places.length > 0
  const rewrites = cwd !== undefined || (moves && keeper.compressed !== compressed)
  const rewrite = rewrites ? await planFor(keeper, cwd === undefined ? undefined : { kind: 'rehome', cwd }) : undefined
  const placed = moves ? join(rightFolder(root, keeper), generationName(keeper.version, compressed)) : keeper.path

  const plans = [rewrite, ...losers.map(({ sibling }) => sibling?.plan)]
  const least = losers.some(({ lost }) => lost > 0) ? 'high' : 'medium'
  const risk = plans.reduce<Risk>((highest, plan) => higherRisk(plan?.summary.risk, highest), least)
  return { keeper, target: rewrite ? targetOf(rewrite) : placed, rewrite, losers, risk }
}
