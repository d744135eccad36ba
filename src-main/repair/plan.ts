import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { toFailure, WorkbenchError, type FailureCode } from '#shared/failures/index.ts'
import type { PlanOptions, PlanSummary } from '#shared/plans.ts'
import { unchecked, type Diagnosis, type Verdict } from '#shared/sessions.ts'
import type { Log } from '../log/log.ts'
import { openStored, type StoredFile } from '../log/stored.ts'
import { containerFaults } from '../rules/container.ts'
import { judgeHeader } from '../rules/header.ts'
import type { Surroundings } from '../rules/rule.ts'
import { settle, type Settled, type Source } from './settle.ts'
import { summarise } from './summary.ts'

export interface Plan extends Pick<Settled, 'result' | 'declarations' | 'removedFor'> {
  diagnosis: Diagnosis
  summary: PlanSummary
  file: StoredFile
  source: Log
  surroundings: Surroundings
  options: PlanOptions
}

/** Tells whether the home holds an attachment, and adds each path it tried to `consulted`. */
export function attachmentLookup(
  { attachmentsFolder }: Surroundings,
  consulted?: Set<string>,
): (id: string) => boolean {
  return (id) => {
    const [, digest] = /^sha256:([0-9a-f]{64})$/.exec(id) ?? []
    if (!attachmentsFolder || !digest) return false
    const path = join(attachmentsFolder, 'v1', 'objects', digest.slice(0, 2), digest)
    consulted?.add(path)
    return existsSync(path)
  }
}

export async function openSource(
  file: StoredFile,
  surroundings: Surroundings,
  consulted?: Set<string>,
): Promise<Source> {
  const { header, faults } = await judgeHeader(file, surroundings)
  return {
    log: { header, rows: () => file.rows(), rowsToCheck: () => file.rows({ outlined: header.version < 2 }) },
    compressed: file.compressed,
    surroundings,
    hasAttachment: attachmentLookup(surroundings, consulted),
    fileFaults: () => [...faults, ...containerFaults(file)],
    olderLogs: async () => (await Promise.all((surroundings.olderLogs ?? []).map(openOlder))).flat(),
  }
}

/** An older generation is only a help, so one that cannot be read is done without. */
async function openOlder(path: string): Promise<Log[]> {
  try {
    return [(await openSource(await openStored(path), {})).log]
  } catch (error) {
    if (error instanceof WorkbenchError) return []
    throw error
  }
}

/** Diagnoses a log and simulates its repair. It writes nothing. */
export async function planRepair(
  path: string,
  surroundings: Surroundings,
  options: PlanOptions = {},
  consulted?: Set<string>,
): Promise<Plan> {
  if (options.transform?.kind === 'repack')
    return (await import('../transform/repack/import.ts')).planImport(path, surroundings, options, options.transform)
  const file = await openStored(path)
  // A folder from another OS is no fault in a session that is getting a new one.
  const platform = options.transform?.kind === 'rehome' ? undefined : surroundings.platform
  const source = { ...(await openSource(file, { ...surroundings, platform }, consulted)), options }
  const settled = await settle(source)
  const [diagnosis, summary] = await summarise(settled, source)
  for (const place of summary.findings.flatMap(({ places }) => places)) {
    if (place.row !== undefined) place.bytes ??= file.bytesOf({ origin: place.row, frame: place.frame ?? 0 })
    else if (place.frame !== undefined && file.framed) place.bytes ??= file.bytesOf({ origin: 0, frame: place.frame })
  }
  const { result, declarations, removedFor } = settled
  return { diagnosis, summary, file, source: source.log, result, declarations, removedFor, surroundings, options }
}

const VERDICT_OF_FAILURE: Partial<Record<FailureCode, Verdict>> = {
  'too-new': 'too-new',
  'empty-file': 'empty',
  'not-a-log': 'corrupt',
}

/** A log that cannot be checked gets a verdict that says why. */
export function diagnosisOfFailure(error: unknown): Diagnosis {
  const failure = toFailure(error)
  const verdict = VERDICT_OF_FAILURE[failure.code]
  return { ...unchecked(failure), ...(verdict && { verdict, opens: false }) }
}

export const diagnoseLog = (path: string, surroundings: Surroundings): Promise<Diagnosis> =>
  planRepair(path, surroundings).then(({ diagnosis }) => diagnosis, diagnosisOfFailure)
