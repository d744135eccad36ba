import { basename, dirname } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { higherRisk, type Risk } from '#shared/findings.ts'
import type { PlanOptions, PlanSummary, Receipt, RepairOutcome } from '#shared/plans.ts'
import { BUILT_IN_JUDGE, type Location } from '#shared/sessions.ts'
import type { Copy } from './copies.ts'
import { assertOutsideStore } from './data-folder.ts'
import { disk } from './disk.ts'
import { attributesOf } from './durable.ts'
import { cacheErrands, isRunning, tryErrands } from './errands.ts'
import { findingsOf, idOf, type StoreFault } from './faults.ts'
import { readText } from './files.ts'
import { assertNoOldWriter, locksFor } from './guard.ts'
import type { Errand, RepairRecord } from './journal.ts'
import { replaceLink } from './links.ts'
import { assertConsent, outcomeOf } from './outcome.ts'
import { enter, foldersAround, place, stage, type RepairHooks, type Staged } from './publish.ts'
import { receiptOf } from './receipts.ts'
import { Registry, formatRegistry, mendedRegistry } from './registry.ts'
import { arrange, keeperOf, planStore, type Arrangement, type StorePlan } from './store-plan.ts'
import { Transaction, newEntry } from './transaction.ts'

export interface StoreRepairRequest {
  location: Location
  options: PlanOptions
  maxRisk: Risk
  batchId: string
  dataFolder: string
  /** From `previewStore`: nothing is done if the store no longer leads to that plan. */
  identity?: string
  /** Limits it to the faults of these sessions. */
  only?: string[]
}

/** One transaction's worth of work. */
interface Task {
  path: string
  risk: Risk
  sessionId?: string
  /** The logs it touches, in their old and new places. */
  logs: string[]
  /** `folders` are further ones that are not to be left empty. */
  addSteps(
    transaction: Transaction,
  ): Promise<{ errands: Errand[]; staged?: Staged; source?: RepairRecord['source']; folders?: string[] }>
}

function sessionTask(
  { keeper, target, rewrite, losers, risk }: Arrangement,
  { location }: StoreRepairRequest,
  hooks: RepairHooks,
): Task {
  const { home } = location
  if (rewrite?.summary.publishable === false) {
    throw new WorkbenchError('not-publishable', { faults: rewrite.summary.remaining.join(', ') })
  }
  const siblings = losers.flatMap(({ sibling }) => sibling ?? [])
  return {
    path: target,
    risk,
    sessionId: keeper.id,
    logs: [keeper.path, target, ...losers.flatMap(({ files }) => files), ...siblings.map((sibling) => sibling.target)],
    async addSteps(transaction): ReturnType<Task['addSteps']> {
      for (const { path, identity } of [keeper, ...losers.map(({ copy }) => copy)]) transaction.watch(path, identity)
      for (const sibling of siblings) {
        transaction.create(
          sibling.target,
          (await stage(transaction, sibling.plan, basename(sibling.target), hooks)).content,
        )
      }
      for (const file of new Set(losers.flatMap(({ files }) => files))) transaction.replace(file, undefined)
      const source = rewrite && transaction.backUp(keeper.path)
      const staged = rewrite && (await stage(transaction, rewrite, basename(target), hooks))
      place(transaction, keeper, target, staged?.content, source)

      const registry = new Registry(home)
      const replaced = target !== keeper.path || losers.some(({ copy }) => copy.older.includes(keeper.path))
      const header = rewrite?.result.header ?? { ...keeper.head, id: keeper.id }
      const errands = [
        ...(replaced ? [...cacheErrands(home, keeper.id), ...registry.placing(header)] : []),
        ...siblings.flatMap(({ plan }) => registry.placing(plan.result.header)),
      ]
      return { errands, staged, source }
    },
  }
}

function mendRegistry(transaction: Transaction, file: string, home: string | undefined): void {
  transaction.watch(file)
  // One that cannot be read is not known to be broken.
  readText(file)
  const mended = mendedRegistry(new Registry(home).value)
  const staged = transaction.stagingPath(basename(file))
  if (mended !== undefined) disk.append(staged, formatRegistry(mended), 'wx')
  const attributes = { ...attributesOf(file), modifiedAt: Date.now() }
  transaction.replace(file, mended === undefined ? undefined : transaction.keepStaged(staged, attributes))
}

function fileTask(faults: StoreFault[], path: string, { location: { home }, dataFolder }: StoreRepairRequest): Task {
  return {
    path,
    risk: 'medium',
    logs: faults.flatMap(({ file, remedy }) => (remedy?.kind === 'set-aside' ? file : [])),
    async addSteps(transaction): ReturnType<Task['addSteps']> {
      const running = async (): Promise<boolean> => home !== undefined && (await isRunning(home, dataFolder))
      const errands: Errand[] = []
      for (const { file, remedy } of faults) {
        if (remedy?.kind === 'set-aside') transaction.watch(file, remedy.identity)
        if (remedy?.kind === 'registry') {
          if (await running()) throw new WorkbenchError('dsh-running')
          mendRegistry(transaction, file, home)
        } else if (remedy?.kind === 'errand' && (remedy.errand.kind === 'workspace' || (await running())))
          errands.push(remedy.errand)
        else transaction.replace(file, undefined)
      }
      return { errands }
    },
  }
}

/** All sessions behind the link are locked, also those that were not asked for. */
function linkTask(link: string, { root, copies }: StorePlan, { location }: StoreRepairRequest): Task {
  const behind = copies.filter((copy) => copy.link === link)
  return {
    path: link,
    risk: 'medium',
    sessionId: behind.length === 1 ? behind[0]?.id : undefined,
    logs: behind.map(({ path }) => path),
    addSteps(transaction): ReturnType<Task['addSteps']> {
      const registry = new Registry(location.home)
      const errands = behind.flatMap(({ head, id }) => registry.placing({ ...head, id }))
      return Promise.resolve({ errands, folders: replaceLink(transaction, link, root) })
    },
  }
}

async function perform(
  task: Task,
  faults: StoreFault[],
  request: StoreRepairRequest,
  hooks: RepairHooks,
): Promise<Receipt> {
  const { path, risk, sessionId, logs } = task
  const { root, home } = request.location
  assertConsent(risk, request.maxRisk)
  const locks = [...new Set(logs.flatMap((log) => locksFor(log, root)))]
  const entry = newEntry(request.dataFolder)
  const record = await Transaction.run(entry, 'repair', locks, async (transaction) => {
    for (const log of logs) await assertNoOldWriter(log, request.location)
    enter('backing-up', hooks)
    const { errands, staged, source, folders = [] } = await task.addSteps(transaction)
    enter('publishing', hooks)
    const made: RepairRecord = {
      receipt: {
        id: entry.id,
        batchId: request.batchId,
        time: Date.now(),
        sessionId,
        root,
        path,
        risk,
        findings: findingsOf(faults),
        rewrite: staged?.rewrite,
        judge: staged?.judge ?? BUILT_IN_JUDGE,
        backupSize: transaction.backupSize,
      },
      ...{
        source,
        steps: transaction.steps,
        errands,
        home,
        locks,
        folders: [...folders, ...foldersAround(logs, root)],
      },
    }
    await transaction.commit(made)
    return made
  })
  await tryErrands(entry, 'repair', record)
  return receiptOf(entry, record)
}

const planOf = async (location: Location, options: PlanOptions, only?: string[]): Promise<StorePlan | undefined> =>
  location.root === undefined ? undefined : planStore({ ...location, root: location.root }, options, only)

const keeperIn = ([first]: StoreFault[]): Copy | undefined => first && keeperOf(first)

/** What `repairStore` would do. It writes nothing. */
export async function previewStore(
  location: Location,
  options: PlanOptions,
  only?: string[],
): Promise<PlanSummary & { identity: string }> {
  const store = await planOf(location, options, only)
  const findings = findingsOf(store?.faults ?? [])
  const changes = { inserted: 0, removed: 0, changed: 0, moved: 0, renumbered: 0 }
  const setAside: PlanSummary['setAside'] = []
  const repairs = new Set<string>()
  let risk: Risk | undefined
  for (const faults of store?.tasks ?? []) {
    const keeper = keeperIn(faults)
    const arranged = store && keeper && (await arrange(faults, keeper, store, options).catch(() => undefined))
    if (keeper && (!arranged || arranged.rewrite?.summary.publishable === false)) continue
    const own = arranged?.risk ?? 'medium'
    risk = higherRisk(risk, own)
    for (const id of faults.map(idOf)) repairs.add(id)
    if (own === 'high')
      for (const finding of findings) if (faults.some((fault) => idOf(fault) === finding.id)) finding.risk = own
    for (const { copy, lost } of arranged?.losers ?? []) {
      if (lost > 0) setAside.push({ row: -1, type: basename(dirname(copy.path)), excerpt: copy.path })
    }
    setAside.push(...(arranged?.rewrite?.summary.setAside ?? []))
  }
  const remaining = findings.flatMap(({ id, severity }) => (severity === 'error' && !repairs.has(id) ? id : []))
  const publishable = repairs.size > 0 || remaining.length === 0
  return {
    findings,
    repairs: [...repairs],
    remaining,
    risk,
    publishable,
    changes,
    setAside,
    identity: store?.identity ?? '',
  }
}

/** Repairs the faults of the store, each session's in one transaction. One that fails does not stop the rest. */
export async function repairStore(request: StoreRepairRequest, hooks: RepairHooks = {}): Promise<RepairOutcome[]> {
  const { location, options, identity } = request
  assertOutsideStore(request.dataFolder, location.root)
  const store = await planOf(location, options, request.only)
  if (!store) return []
  if (store.identity !== (identity ?? store.identity)) throw new WorkbenchError('source-changed', { path: store.root })
  const outcomes: RepairOutcome[] = []
  for (const faults of store.tasks) {
    const keeper = keeperIn(faults)
    const subject = { path: keeper?.path ?? faults[0]?.file ?? store.root, id: keeper?.id }
    try {
      enter('planning', hooks)
      const task = keeper
        ? sessionTask(await arrange(faults, keeper, store, options), request, hooks)
        : faults[0]?.remedy?.kind === 'link'
          ? linkTask(subject.path, store, request)
          : fileTask(faults, subject.path, request)
      outcomes.push({ ...subject, status: 'repaired', receipt: await perform(task, faults, request, hooks) })
    } catch (error) {
      outcomes.push(outcomeOf(error, subject))
    }
  }
  return outcomes
}
