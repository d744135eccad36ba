import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { ByteFault } from '../demo/faults/bytes.ts'
import type { RowFault } from '../demo/faults/rows.ts'
import { generateSession } from '../demo/generate.ts'
import { encodeLog, logPath, writeOldFile } from '../demo/write.ts'
import { scratchFolder } from '../log/testing.ts'

type SessionOptions = Partial<Parameters<typeof generateSession>[0]> & {
  rows?: RowFault
  bytes?: ByteFault
  modifiedAt?: number
}

/** For tests: a DSH home and a data folder in a scratch folder. */
export class TestHome {
  readonly scratch = scratchFolder()
  readonly home = join(this.scratch, '我的 dsh')
  readonly root = join(this.home, 'sessions')
  readonly dataFolder = join(this.scratch, 'data')

  /** Writes a session, with the given faults, and returns the path of its log. */
  add(id: string, { rows, bytes = encodeLog, modifiedAt, ...options }: SessionOptions = {}): Promise<string> {
    const session = generateSession({ seed: 1, version: 4, turns: 3, id, ...options })
    rows?.(session)
    return writeOldFile(logPath(this.root, session), bytes(session), modifiedAt)
  }

  /** Every file of the home with its bytes. DSH's lock file, which nobody removes, is left out. */
  files(): Record<string, string> {
    const paths = readdirSync(this.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== 'session.lock')
      .map((entry) => join(entry.parentPath, entry.name))
    return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'base64')]))
  }
}
