import { basename, dirname, isAbsolute, join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Risk } from '#shared/findings.ts'
import type { PlanOptions, Receipt, RepairOutcome } from '#shared/plans.ts'
import { CURRENT_VERSION } from '../log/log.ts'
import { generationName, parseGenerationName } from '../log/names.ts'
import type { Plan } from '../repair/plan.ts'
import { assertOutsideStore } from './data-folder.ts'
import { cacheErrands, tryErrands } from './errands.ts'
import { chunksOf, digestOf, entriesOf, fileIdentity, samePlace } from './files.ts'
import { assertNoOldWriter, locksFor } from './guard.ts'
import type { Errand, RepairRecord } from './journal.ts'
import { sessionFolder, sessionFolderName } from './layout.ts'
import { assertConsent, outcomeOf } from './outcome.ts'
import { enter, foldersAround, place, stage, type RepairHooks } from './publish.ts'
import { receiptOf } from './receipts.ts'
import { currentPlan } from './recent-plan.ts'
import { Registry } from './registry.ts'
import type { StoredSession } from './session.ts'
import { Transaction, newEntry } from './transaction.ts'
import { generationsIn } from './walk.ts'

export interface RepairRequest {
  session: StoredSession
  options: PlanOptions
  maxRisk: Risk
  batchId: string
  dataFolder: string
  /** The log's `fileIdentity` when the plan was shown. */
  identity?: string
}

const MISPLACED = [
  'path-identity-mismatch',
  'duplicate-session-id',
  'root-layout-conflict',
  'log-name-ignored',
  'linked-folder',
]

/** Where the result belongs. Outside a root nothing is moved, and a log that is misplaced waits for the store's repair. */
function targetOf({ session, options }: RepairRequest, { result: { header } }: Plan): string {
  const { root, entry, findings } = session
  const here = dirname(entry.path)
  if (options.transform?.kind === 'copy') {
    const beside = join(locksFor(entry.path, root).length > 0 ? dirname(here) : here, sessionFolderName(header.id))
    return join(root ? sessionFolder(root, header) : beside, generationName(header.version, entry.compressed))
  }
  if (!root || samePlace(sessionFolder(root, header), here)) return entry.path
  if (!findings.some(({ code }) => MISPLACED.includes(code)))
    return join(sessionFolder(root, header), basename(entry.path))
  if (options.transform?.kind === 'rehome') throw new WorkbenchError('store-first')
  return entry.path
}

/** DSH drops a session from its workspace for good while its header is unreadable, and never adds a new or moved one. */
function errandsFor({ session, options }: RepairRequest, { result: { header }, summary }: Plan): Errand[] {
  const wasHidden = summary.findings.some(
    ({ id, places }) =>
      summary.repairs.includes(id) && places.some(({ frame, row }) => frame === 0 && (row ?? -1) === -1),
  )
  const regroups = wasHidden || options.transform?.kind === 'copy' || options.transform?.kind === 'rehome'
  return [...cacheErrands(session.home, header.id), ...(regroups ? new Registry(session.home).placing(header) : [])]
}

/** Opening an older log makes DSH publish a newer one, after which a repair of the older would change nothing. */
function assertStillPicked({ entry, root }: StoredSession): void {
  const { version, compressed } = parseGenerationName(basename(entry.path)) ?? { version: Infinity }
  if (root === undefined || version >= CURRENT_VERSION) return
  const generations = generationsIn(dirname(entry.path))
  if (generations.some((file) => file.compressed === compressed && file.version > version)) {
    throw new WorkbenchError('source-changed', { path: entry.path })
  }
}

/** A second session with one id would break DSH's whole list. `own` is the folder that is being moved. */
function assertIdFree(root: string | undefined, folder: string, own?: string): void {
  const namesakes = root === undefined ? [] : entriesOf(root).map(({ name }) => join(root, name, basename(folder)))
  const taken = [folder, ...namesakes].find((each) => each !== own && generationsIn(each).length > 0)
  if (taken) throw new WorkbenchError('name-taken', { path: taken })
}

async function planFor({ session, options, maxRisk }: RepairRequest): Promise<Plan & { risk: Risk }> {
  const { transform } = options
  if (session.failure) throw new WorkbenchError(session.failure.code, session.failure.params)
  if (transform?.kind === 'rehome' && session.root && !isAbsolute(transform.cwd)) {
    throw new WorkbenchError('cwd-not-absolute', { cwd: transform.cwd })
  }
  const plan = await currentPlan(session.entry.path, session.surroundings, options)
  const { publishable, risk, remaining } = plan.summary
  if (!publishable) throw new WorkbenchError('not-publishable', { faults: remaining.join(', ') })
  if (!risk)
    throw new WorkbenchError(
      session.findings.some((finding) => finding.risk && finding.severity === 'error')
        ? 'store-first'
        : 'nothing-to-repair',
    )
  assertConsent(risk, maxRisk)
  return { ...plan, risk }
}

async function repair(request: RepairRequest, hooks: RepairHooks): Promise<Receipt> {
  const { session, dataFolder } = request
  const { root, home } = session
  const { path, formatVersion, compressed } = session.entry
  assertOutsideStore(dataFolder, root)
  enter('planning', hooks)
  const identity = fileIdentity(path)
  if (identity !== (request.identity ?? identity)) throw new WorkbenchError('source-changed', { path })
  const plan = await planFor(request)
  const copies = request.options.transform?.kind === 'copy'
  let target = targetOf(request, plan)
  if (copies || target !== path) assertIdFree(root, dirname(target), copies ? undefined : dirname(path))
  const migrate = target === path && formatVersion < (hooks.successor?.version ?? 0) ? hooks.successor : undefined
  const locks = copies ? [] : [path, target].flatMap((log) => locksFor(log, root))
  const entry = newEntry(dataFolder)

  const record = await Transaction.run(entry, 'repair', locks, async (transaction) => {
    if (!copies) await assertNoOldWriter(path, session)
    if (!copies) assertStillPicked(session)
    transaction.watch(path, identity)
    enter('backing-up', hooks)
    const backup = copies || migrate ? undefined : transaction.backUp(path)
    const { content, rewrite, judge } = await stage(transaction, plan, basename(target), hooks)
    if (migrate) {
      target = join(dirname(path), generationName(migrate.version, compressed))
      const successor = transaction.stagingPath(basename(target))
      await migrate.write({ path: join(entry.folder, content.file), name: basename(path) }, successor)
      transaction.create(target, transaction.keepStaged(successor, content))
    } else if (copies) transaction.create(target, content)
    else
      place(
        transaction,
        { path, folder: dirname(path), older: session.surroundings.olderLogs ?? [] },
        target,
        content,
        backup,
      )

    enter('publishing', hooks)
    const { findings, repairs } = plan.summary
    const made: RepairRecord = {
      receipt: {
        id: entry.id,
        batchId: request.batchId,
        time: Date.now(),
        root,
        path: target,
        sessionId: plan.result.header.id,
        title: plan.diagnosis.title,
        risk: plan.risk,
        rewrite,
        judge,
        findings: findings.filter(({ id }) => repairs.includes(id)),
        backupSize: transaction.backupSize,
      },
      source: backup ?? { ...digestOf(chunksOf(path)), file: path },
      steps: transaction.steps,
      errands: errandsFor(request, plan),
      home,
      locks: copies ? locksFor(target, root) : locks,
      folders: dirname(target) === dirname(path) ? [] : foldersAround([path, target], root),
    }
    await transaction.commit(made)
    return made
  })
  await tryErrands(entry, 'repair', record)
  return receiptOf(entry, record)
}

/** Plans, backs up, stages, proves and publishes the repair of one log. It never throws. */
export async function repairSession(request: RepairRequest, hooks: RepairHooks = {}): Promise<RepairOutcome> {
  const { path, id } = request.session.entry
  try {
    return { path, id, status: 'repaired', receipt: await repair(request, hooks) }
  } catch (error) {
    return outcomeOf(error, { path, id })
  }
}
