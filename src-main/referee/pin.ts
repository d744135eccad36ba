import { appendFile, mkdtempDisposable } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { Diagnosis } from '#shared/sessions.ts'
import { INVENTED, type Log } from '../log/log.ts'
import { writeLog } from '../log/writer.ts'
import { planRepair } from '../repair/plan.ts'
import { observed } from '../repair/stage.ts'
import type { RefereeRefusal } from '../rules/rule.ts'
import type { StoredSession } from '../store/session.ts'
import { opinionOn } from './hooks.ts'
import type { Referee, Ruling } from './protocol.ts'

/** The referee names one row a run. A log with more than this is better served by a newer DSH. */
const MAX_ROWS = 12

/** The referee's ruling on a planned log, with `row` traced back to the stored file. */
async function rulingOn(log: Log, referee: Referee, { entry, childLogs }: StoredSession): Promise<Ruling | undefined> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'dsh-workbench-'))
  const name = basename(entry.path)
  const path = join(folder.path, name)
  const origins: number[] = []
  const traced = observed(log, (rows) => rows.forEach(({ origin }) => origins.push(origin)))
  await writeLog(traced, (chunk) => appendFile(path, chunk), { compressed: entry.compressed })
  const ruling = await opinionOn(referee, { path, name, childLogs })
  return ruling && { ...ruling, row: ruling.row === undefined ? undefined : origins[ruling.row] }
}

/** Finds the rows without which the referee accepts a log, and the diagnosis that sets them aside. */
export async function pinRefusal({
  referee,
  session,
}: {
  referee: Referee
  session: StoredSession
}): Promise<{ refusal: RefereeRefusal; diagnosis: Diagnosis } | undefined> {
  let refusal: RefereeRefusal | undefined
  for (let tries = 0; tries <= MAX_ROWS; tries++) {
    const { result, diagnosis } = await planRepair(session.entry.path, { ...session.surroundings, refusal })
    const ruling = await rulingOn(result, referee, session)
    if (ruling?.refusal === undefined) return ruling && refusal && { refusal, diagnosis }
    if (ruling.row === undefined || ruling.row === INVENTED) return undefined
    refusal ??= { rows: [], version: referee.version, dshSays: ruling.refusal }
    refusal.rows.push(ruling.row)
  }
  return undefined
}
