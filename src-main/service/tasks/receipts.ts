import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Receipt } from '#shared/plans.ts'
import { parseGenerationName } from '../../log/names.ts'
import { confirm, receipts } from '../../store/receipts.ts'
import { recover } from '../../store/recover.ts'

/** DSH may have migrated the session since, and then writes to a newer file beside the repaired one. */
async function lastAnswerSince({ path, time }: Receipt): Promise<number | undefined> {
  const folder = dirname(path)
  for (const name of (await readdir(folder)).filter(parseGenerationName)) {
    if ((await stat(join(folder, name))).mtimeMs <= time) continue
    const { diagnoseLog } = await import('../../repair/plan.ts')
    const { lastAnswerAt = 0 } = await diagnoseLog(join(folder, name), {})
    if (lastAnswerAt > time) return lastAnswerAt
  }
  return undefined
}

/** The receipts, with those marked confirmed whose session has had an answer from a model since the repair. */
export async function confirmedReceipts(dataFolder: string): Promise<Receipt[]> {
  await recover(dataFolder)
  const result: Receipt[] = []
  for (const receipt of receipts(dataFolder)) {
    const waiting = receipt.state === 'applied' && receipt.sessionId !== undefined && receipt.confirmedAt === undefined
    // A session that has gone since stays unconfirmed.
    const answeredAt = waiting ? await lastAnswerSince(receipt).catch(() => undefined) : undefined
    result.push(answeredAt ? confirm(dataFolder, receipt, answeredAt) : receipt)
  }
  return result
}
