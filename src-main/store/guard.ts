import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { WorkbenchError, type Failure } from '#shared/failures/index.ts'
import { parseGenerationName } from '../log/names.ts'
import { diskFailure } from './durable.ts'
import { fileState } from './files.ts'
import { LOCK_NAME, isProjectFolderName } from './layout.ts'
import { isLocked } from './lock.ts'
import { runningIn, takesNoLock } from './processes.ts'
import type { StoredSession } from './session.ts'

/** How long a v0 log must have rested. */
export const QUIET_MS = 10_000

/** DSH's lock for the log at this path. A file that lies among others, such as in Downloads, gets none beside it. */
export function locksFor(log: string, root: string | undefined): string[] {
  const lock = join(dirname(log), LOCK_NAME)
  if (!parseGenerationName(basename(log))) return []
  const inStore =
    root === undefined ? isProjectFolderName(basename(dirname(dirname(log)))) : dirname(dirname(log)) !== root
  return inStore || existsSync(lock) ? [lock] : []
}

/** The oldest builds of DSH take no lock, and write only v0. */
export async function assertNoOldWriter(log: string, { root, home }: { root?: string; home?: string }): Promise<void> {
  if (parseGenerationName(basename(log))?.version !== 0 || locksFor(log, root).length === 0) return
  const age = Date.now() - (fileState(log)?.modifiedAt ?? 0)
  if (Math.abs(age) < QUIET_MS) throw new WorkbenchError('recently-written', { path: log, seconds: QUIET_MS / 1000 })
  const old = home && (await runningIn(home)).find(({ version }) => takesNoLock(version))
  if (old) throw new WorkbenchError('old-dsh-running', { version: old.version ?? '' })
}

/** Why the session cannot be written at this moment. It writes nothing, not even a lock file. */
export async function blockedBy(session: StoredSession): Promise<Failure | undefined> {
  const { path } = session.entry
  try {
    for (const lock of locksFor(path, session.root)) {
      if (await isLocked(lock)) return { code: 'session-busy', params: { path: lock } }
    }
    await assertNoOldWriter(path, session)
  } catch (error) {
    return diskFailure(error)
  }
  return session.failure
}
