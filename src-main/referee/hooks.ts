import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject } from '#shared/json.ts'
import type { Judge } from '#shared/sessions.ts'
import { generationName } from '../log/names.ts'
import { openStored } from '../log/stored.ts'
import { conversationOf, prove } from '../repair/proof.ts'
import type { RepairHooks } from '../store/publish.ts'
import { judgeOf, type Opinion } from './opinion.ts'
import { ask } from './process.ts'
import type { Case, Referee, Ruling } from './protocol.ts'

/** Many times what DSH itself takes for a log of that size. */
async function secondsFor({ path, childLogs }: Case): Promise<number> {
  const files = await Promise.all([path, ...childLogs].map((file) => stat(file)))
  return 30 + Math.ceil(files.reduce((sum, file) => sum + file.size, 0) / 500_000)
}

/** Undefined for a format that is newer than the referee. */
export async function opinionOn(referee: Referee, log: Case): Promise<Ruling | undefined> {
  const { version } = asObject((await openStored(log.path, log.name)).head.value)
  if (typeof version !== 'number' || version > referee.formatVersion) return undefined
  return ask(referee, 'judge', log, await secondsFor(log))
}

export const consult = (input: { referee: Referee; path: string; childLogs: string[] }): Promise<Opinion | undefined> =>
  opinionOn(input.referee, { path: input.path, name: basename(input.path), childLogs: input.childLogs })

/** Has the referee judge a repair before it is published and, if asked, write the successor file. */
export function refereeHooks(referee: Referee, childLogs: string[], withSuccessor: boolean): RepairHooks {
  function stopIfRefused({ refusal }: Ruling): void {
    if (refusal !== undefined) throw new WorkbenchError('referee-refused', { version: referee.version, refusal })
  }

  async function judge({ path, name }: Omit<Case, 'childLogs'>): Promise<Judge | undefined> {
    const opinion = await opinionOn(referee, { path, name, childLogs })
    if (!opinion) return undefined
    stopIfRefused(opinion)
    return judgeOf(referee)
  }

  async function write({ path, name }: Omit<Case, 'childLogs'>, out: string): Promise<void> {
    const log = { path, name, childLogs }
    stopIfRefused(await ask(referee, 'migrate', { ...log, out }, await secondsFor(log)))
    const source = await openStored(path, name)
    const successorName = generationName(referee.formatVersion, source.compressed)
    await judge({ path: out, name: successorName })
    prove(await conversationOf(source), await conversationOf(await openStored(out, successorName)), [])
  }

  return { judge, successor: withSuccessor ? { version: referee.formatVersion, write } : undefined }
}
