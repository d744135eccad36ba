import { WorkbenchError } from '#shared/failures/index.ts'
import type { RewriteRecord } from '#shared/plans.ts'
import type { Log, Row } from '../log/log.ts'
import { openStored } from '../log/stored.ts'
import { writeLog } from '../log/writer.ts'
import { openSource, type Plan } from './plan.ts'
import { conversationOf, Conversation, prove } from './proof.ts'
import { checkLog, errorsIn } from './settle.ts'

export interface Staging {
  /** Where the bytes can be read back once `finish` is done. */
  path: string
  /** The name the file will have; it decides whether it is compressed. */
  name: string
  write(chunk: Buffer): Promise<void> | void
  finish?(): Promise<void> | void
}

/** The log, with each batch shown to `observe` before anyone can change it. */
export const observed = (log: Log, observe: (rows: Row[]) => void): Log => ({
  header: log.header,
  async *rows(): AsyncGenerator<Row[]> {
    for await (const rows of log.rows()) {
      observe(rows)
      yield rows
    }
  },
})

export const mergesFrames = ({ summary: { repairs } }: Pick<Plan, 'summary'>): boolean =>
  repairs.includes('shrink') || repairs.includes('frame-count-excess')

/** Writes a plan's result, reads it back, checks it and proves it. It throws unless the bytes are fit to publish. */
export async function stagePlan(plan: Plan, staging: Staging): Promise<RewriteRecord> {
  const { summary, options, file } = plan
  if (!summary.publishable) throw notClean(summary.remaining)
  const compressed = staging.name.endsWith('.zstd')
  const mergeFrames = mergesFrames(plan)
  const bytes = await writeLog(plan.result, async (chunk) => staging.write(chunk), {
    compressed,
    source: file,
    mergeFrames,
  })
  await staging.finish?.()

  const written = await openSource(await openStored(staging.path, staging.name), plan.surroundings)
  const conversation = new Conversation()
  const [checker] = await checkLog(
    observed(written.log, (rows) => conversation.take(rows)),
    written,
  )
  const errors = [
    ...written.fileFaults().flatMap(({ code, refusal }) => (refusal ? [code] : [])),
    ...errorsIn(checker.ledger).filter((id) => !options.skip?.includes(id)),
  ]
  if (errors.length > 0 || checker.gate.refused || checker.gate.cut) throw notClean(errors)

  const proof = prove(await conversationOf(plan.source), conversation, plan.declarations)
  return { changes: summary.changes, bytes, removedRows: [...plan.removedFor.keys()].sort((a, b) => a - b), proof }
}

const notClean = (faults: string[]): WorkbenchError =>
  new WorkbenchError('result-not-clean', { faults: faults.join(', ') })
