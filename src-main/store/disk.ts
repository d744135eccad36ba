import * as fs from 'node:fs'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { errorCode } from './files.ts'
import { cannotSyncFolders, isUnsupported, syncFlags } from './platform.ts'

export const PRIVATE_FILE = 0o600
const PRIVATE_FOLDER = 0o700

export interface Attributes {
  mode: number
  uid: number
  gid: number
  modifiedAt: number
}

function whereSupported(change: () => void): void {
  try {
    change()
  } catch (error) {
    if (!isUnsupported(errorCode(error))) throw error
  }
}

async function flush(path: string, flags: string): Promise<void> {
  const descriptor = fs.openSync(path, flags)
  try {
    await promisify(fs.fsync)(descriptor)
  } catch (error) {
    throw Object.assign(error as Error, { path })
  } finally {
    fs.closeSync(descriptor)
  }
}

/** What root makes in a user's folder must stay usable by that user's DSH. */
export function inheritOwner(path: string): void {
  if (process.getuid?.() !== 0) return
  const { uid, gid } = fs.statSync(dirname(path))
  if (uid !== 0) whereSupported(() => fs.lchownSync(path, uid, gid))
}

/** Every write to a store or to the backups, apart from a lock file. Only `sync` and `syncFolder` make one durable. */
export const disk = {
  /** Makes the file if it is absent. With `wx`, it must be. */
  append(path: string, data: Buffer | string, flag: 'a' | 'wx' = 'a'): void {
    try {
      fs.writeFileSync(path, data, { flag, mode: PRIVATE_FILE })
    } catch (error) {
      throw Object.assign(error as Error, { path })
    }
  },
  resize(path: string, size: number): void {
    fs.truncateSync(path, size)
  },
  setAttributes(path: string, { mode, uid, gid, modifiedAt }: Attributes): void {
    if (process.platform !== 'win32') {
      whereSupported(() => fs.chownSync(path, uid, gid))
      whereSupported(() => fs.chmodSync(path, mode))
    }
    whereSupported(() => fs.utimesSync(path, new Date(), new Date(modifiedAt)))
  },
  makeFolder(path: string): void {
    fs.mkdirSync(path, { mode: PRIVATE_FOLDER })
    inheritOwner(path)
  },
  rename(from: string, to: string): void {
    fs.renameSync(from, to)
  },
  link(from: string, to: string): void {
    fs.linkSync(from, to)
  },
  /** An absent file is no error. */
  remove(path: string): void {
    if (fs.lstatSync(path, { throwIfNoEntry: false })) fs.unlinkSync(path)
  },
  /** It must be empty. */
  removeFolder(path: string): void {
    fs.rmdirSync(path)
  },
  sync(path: string): Promise<void> {
    return flush(path, syncFlags(process.platform))
  },
  async syncFolder(path: string): Promise<void> {
    try {
      await flush(path, 'r')
    } catch (error) {
      if (!cannotSyncFolders(errorCode(error), process.platform)) throw error
    }
  },
}
