import { diagnosisOfFailure } from '../../repair/plan.ts'
import type { Surroundings } from '../../rules/rule.ts'
import { currentPlan } from '../../store/recent-plan.ts'
import type { CallContext } from '../../worker/protocol.ts'
import { appendRecords } from '../cache-file.ts'
import type { DiagnosisRecord } from './survey.ts'

export interface DiagnosisJob {
  key: string
  path: string
  surroundings: Surroundings
}

/** Reports each diagnosis before it starts on the next, so the caller can tell which session a worker died on. */
export async function diagnose(
  { jobs, cacheFile }: { jobs: DiagnosisJob[]; cacheFile: string },
  { signal, report }: CallContext<DiagnosisRecord>,
): Promise<void> {
  const lasting: DiagnosisRecord[] = []
  for (const { key, path, surroundings } of jobs) {
    if (signal.aborted) break
    const { diagnosis, consulted } = await currentPlan(path, surroundings).catch((error: unknown) => ({
      diagnosis: diagnosisOfFailure(error),
      consulted: [],
    }))
    const record = { key, inputs: consulted, diagnosis }
    report(record)
    // What could not be checked this time may be checkable the next.
    if (diagnosis.verdict !== 'unknown') lasting.push(record)
  }
  appendRecords(cacheFile, lasting)
}
