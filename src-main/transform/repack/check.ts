import { appendFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import type { Finding } from '#shared/findings.ts'
import type { FindingFate, RepackReport, SavedLog } from '#shared/tools.ts'
import { saveWhole } from '../../export/save.ts'
import { planRepair, type Plan } from '../../repair/plan.ts'
import { settle } from '../../repair/settle.ts'
import { stagePlan } from '../../repair/stage.ts'
import { summarise } from '../../repair/summary.ts'
import type { ListedSession } from '../../service/host.ts'
import { readEdited, type Edited } from './edited.ts'
import { importRefusal } from './import.ts'
import { readOriginal } from './original.ts'

export interface RepackJob {
  file: string
  original?: ListedSession
}

interface Repacked {
  edited: Edited
  /** Makes a correct log of the file alone. */
  plan: Plan
  before?: Plan
  /** Why the original, which is there, cannot be read. */
  failure?: Failure
}

async function repack({ file, original }: RepackJob): Promise<Repacked> {
  const surroundings = original?.surroundings ?? {}
  const read = original && (await planRepair(original.entry.path, surroundings).catch(toFailure))
  const [before, failure] = read && 'code' in read ? [undefined, read] : [read, undefined]
  const edited = await readEdited(file, surroundings, before && (await readOriginal(before.source)))
  const { source } = edited
  const settled = await settle(source)
  const [diagnosis, summary] = await summarise(settled, source)
  const plan = { ...settled, diagnosis, summary, file: edited.file, source: source.log, surroundings, options: {} }
  return { edited, plan, before, failure }
}

function compareFindings(before: Finding[], after: Finding[]): Record<FindingFate, Finding[]> {
  const countIn = (findings: Finding[], { id }: Finding): number => findings.find((each) => each.id === id)?.count ?? 0
  return {
    introduced: after.filter((finding) => finding.count > countIn(before, finding)),
    gone: before.filter((finding) => countIn(after, finding) === 0),
    unchanged: after.filter((finding) => finding.count <= countIn(before, finding)),
  }
}

export async function checkRepack(job: RepackJob): Promise<RepackReport> {
  const { edited, plan, before, failure } = await repack(job)
  const { findings, publishable, setAside } = plan.summary
  return {
    ...compareFindings(before?.summary.findings ?? [], findings),
    transform: { kind: 'repack', file: job.file, digest: edited.digest },
    publishable,
    setAside,
    refusal: before ? importRefusal(edited, before.source.header) : failure,
  }
}

/** The new log gets its name only after it has been read back, checked and proven to hold the file's conversation. */
export async function saveRepacked(job: RepackJob & { out: string; root?: string }): Promise<SavedLog> {
  const { out, file, root } = job
  if (!/\.(jsonl|zstd)$/.test(out)) throw new WorkbenchError('repack-out-name', { path: out })
  return saveWhole(out, file, root, async (path) => {
    const write = (chunk: Buffer): Promise<void> => appendFile(path, chunk)
    await stagePlan((await repack(job)).plan, { path, name: basename(out), write })
  })
}
