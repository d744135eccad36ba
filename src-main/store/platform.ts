import { hash } from 'node:crypto'
import { win32 } from 'node:path'

/** DSH lower-cases the absolute path and resolves no links. */
export const semaphoreName = (lockFile: string): string =>
  `Local\\dsh-session-lock-${hash('sha256', win32.resolve(lockFile).toLowerCase())}`

/** On Windows a virus scanner or indexer that has a file open fails its rename or removal for a moment. */
export const isPassingRefusal = (code: string, platform: string): boolean =>
  platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(code)

/** Windows cannot sync a folder through Node, and neither can some network and FUSE file systems. */
export const cannotSyncFolders = (code: string, platform: string): boolean =>
  ['EINVAL', 'ENOTSUP', 'ENOSYS'].includes(code) || (platform === 'win32' && ['EPERM', 'EISDIR'].includes(code))

/** Windows flushes only through a handle with write access; elsewhere a read-only log must sync too. */
export const syncFlags = (platform: string): string => (platform === 'win32' ? 'r+' : 'r')

/** How FAT, exFAT and shares refuse a hard link, a mode or an owner. Windows' "invalid function" arrives as EISDIR. */
export const isUnsupported = (code: string): boolean =>
  ['ENOTSUP', 'ENOSYS', 'EPERM', 'EINVAL', 'EISDIR', 'EMLINK'].includes(code)
