import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import { disk, type Attributes } from './disk.ts'
import { chunksOf, digestOf, errorCode, holds, type Digest } from './files.ts'
import { isPassingRefusal, isUnsupported } from './platform.ts'

const RETRY_DELAYS_MS = [10, 30, 100, 300, 600, 1000]

/** A file's bytes and attributes at one moment. */
export type Content = Digest & Attributes

export function attributesOf(file: string): Attributes {
  const { mode, uid, gid, mtimeMs } = statSync(file)
  return { mode: mode & 0o7777, uid, gid, modifiedAt: Math.floor(mtimeMs) }
}

/** Waits for all, so that none is still running when a failure is cleaned up after. */
export async function together(syncs: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(syncs)) if (result.status === 'rejected') throw result.reason
}

export async function ensureFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return
  const parent = dirname(folder)
  if (parent !== folder) await ensureFolder(parent)
  try {
    disk.makeFolder(folder)
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error
  }
  await disk.syncFolder(parent)
}

/** Makes a new private file and reads it back. The caller syncs it. */
export function copyVerified(from: string, to: string): Digest {
  disk.append(to, '', 'wx')
  const digest = digestOf(chunksOf(from), (chunk) => disk.append(to, chunk))
  if (!holds(to, digest)) throw new WorkbenchError('copy-differs', { path: to })
  return digest
}

export async function patiently(change: () => void, platform: string = process.platform): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      change()
      return
    } catch (error) {
      if (!isPassingRefusal(errorCode(error), platform)) throw error
      await setTimeout(delay)
    }
  }
  change()
}

/** Gives a finished file its name, and fails if the name is taken. */
export async function nameExclusively(temporary: string, path: string): Promise<void> {
  try {
    disk.link(temporary, path)
  } catch (error) {
    if (!isUnsupported(errorCode(error))) throw error
    // Without hard links, an empty file claims the name, so that a half-written log never lies under it.
    disk.append(path, '', 'wx')
    return patiently(() => disk.rename(temporary, path))
  }
  await patiently(() => disk.remove(temporary))
}

const DISK_FAILURES = {
  ENOSPC: 'disk-full',
  EDQUOT: 'disk-full',
  EROFS: 'cannot-write',
  EACCES: 'cannot-write',
  EPERM: 'cannot-write',
  EBUSY: 'file-in-use',
  EEXIST: 'name-taken',
  ENOTEMPTY: 'name-taken',
  ENAMETOOLONG: 'path-too-long',
} as const

/** Words for an error of the file system. */
export function diskFailure(error: unknown): Failure {
  const { code, path, dest } = error as NodeJS.ErrnoException & { dest?: string }
  if (!code || !path) return toFailure(error)
  const known = (DISK_FAILURES as Record<string, Failure['code'] | undefined>)[code]
  return { code: known ?? 'disk-error', params: { path: dest ?? path, cause: code } }
}

export function throwDiskFailure(error: unknown): never {
  const { code, params } = diskFailure(error)
  throw new WorkbenchError(code, params)
}
