import { closeSync, constants, fstatSync, openSync, statSync } from 'node:fs'
import { constants as system } from 'node:os'
import { WorkbenchError } from '#shared/failures/index.ts'
import { PRIVATE_FILE, inheritOwner } from './disk.ts'
import { errorCode, realPath } from './files.ts'
import { semaphoreName } from './platform.ts'

const EXCLUSIVE_WITHOUT_WAITING = 2 | 4
const WAIT_TIMEOUT = 0x102
const ATTEMPTS = 3

export type Release = () => void

/** Undefined when someone else holds the lock. */
type Locker = (file: string, create: boolean) => Release | undefined

export interface Semaphores {
  create(security: null, initial: number, maximum: number, name: string): number
  wait(handle: number, milliseconds: number): number
  release(handle: number, count: number, previous: null): number
  close(handle: number): number
}

const nothingHeld: Release = () => undefined

/** DSH names the semaphore after the path as it spells it, so the resolved spelling is taken too. */
export const semaphoreLocker =
  (api: Semaphores): Locker =>
  (file) => {
    const held: number[] = []
    const release: Release = () => {
      for (const handle of held.splice(0)) {
        api.release(handle, 1, null)
        api.close(handle)
      }
    }
    for (const name of new Set([file, realPath(file)].map(semaphoreName))) {
      const handle = api.create(null, 1, 1, name)
      const answer = handle ? api.wait(handle, 0) : undefined
      if (answer === 0) {
        held.push(handle)
        continue
      }
      if (handle) api.close(handle)
      release()
      if (answer === WAIT_TIMEOUT) return undefined
      throw new WorkbenchError('lock-unavailable', { path: file, cause: handle ? 'wait' : 'CreateSemaphoreW' })
    }
    return release
  }

/** `flock` gives the error number, or 0. */
const flockLocker =
  (flock: (descriptor: number) => number): Locker =>
  (file, create) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      let descriptor: number
      try {
        descriptor = openSync(file, create ? constants.O_RDWR | constants.O_CREAT : 'r', PRIVATE_FILE)
      } catch (error) {
        if (errorCode(error) === 'ENOENT') return nothingHeld
        throw error
      }
      const errno = flock(descriptor)
      // A lock on a file that was replaced meanwhile keeps nobody out.
      if (!errno && statSync(file, { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino) {
        if (create) inheritOwner(file)
        return () => closeSync(descriptor)
      }
      closeSync(descriptor)
      if (errno === system.errno.EAGAIN) return undefined
      if (errno) throw new WorkbenchError('lock-unavailable', { path: file, cause: `errno ${errno}` })
    }
    return undefined
  }

async function loadLocker(): Promise<Locker> {
  const { default: koffi } = await import('koffi')
  if (process.platform === 'win32') {
    const kernel = koffi.load('kernel32.dll')
    return semaphoreLocker({
      create: kernel.func('__stdcall', 'CreateSemaphoreW', 'intptr', ['void*', 'int', 'int', 'str16']),
      wait: kernel.func('__stdcall', 'WaitForSingleObject', 'uint', ['intptr', 'uint']),
      release: kernel.func('__stdcall', 'ReleaseSemaphore', 'int', ['intptr', 'int', 'void*']),
      close: kernel.func('__stdcall', 'CloseHandle', 'int', ['intptr']),
    })
  }
  const flock = koffi.load(null).func('flock', 'int', ['int', 'int'])
  return flockLocker((descriptor) => (flock(descriptor, EXCLUSIVE_WITHOUT_WAITING) === 0 ? 0 : koffi.errno()))
}

let locker: Promise<Locker> | undefined

/** Takes the kind of lock DSH takes, which ends with the process. Undefined when someone else holds it. */
export async function tryLock(file: string, create = true): Promise<Release | undefined> {
  locker ??= loadLocker()
  const take = await locker.catch((error: unknown) => {
    throw new WorkbenchError('lock-unavailable', { path: file, cause: String(error) })
  })
  return take(file, create)
}

/** Creates no lock file. */
export async function isLocked(file: string): Promise<boolean> {
  const release = await tryLock(file, false)
  release?.()
  return !release
}

export async function withLocks<Value>(files: string[], work: () => Promise<Value>): Promise<Value> {
  const held: Release[] = []
  try {
    for (const file of new Map(files.map((each) => [realPath(each), each])).values()) {
      const release = await tryLock(file)
      if (!release) throw new WorkbenchError('session-busy', { path: file })
      held.push(release)
    }
    return await work()
  } finally {
    for (const release of held) release()
  }
}
