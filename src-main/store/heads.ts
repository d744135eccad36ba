import { basename } from 'node:path'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import { asObject, isCount, isText, type Json } from '#shared/json.ts'
import { classifyHeaderLine, type Listing, type Platform } from '../log/header-shape.ts'
import { parseGenerationName } from '../log/names.ts'
import { errorCode, fileState, type FileState } from './files.ts'
import type { Memory } from './memory.ts'

export const PLATFORM: Platform = process.platform === 'win32' ? 'win32' : 'posix'

/** What a log's first line says, as far as it can be read. */
export interface Head {
  /** What DSH's list makes of it. */
  status: Listing['status'] | 'empty-id'
  dshSays?: string
  /** The format of its rows; undefined when the file is no log at all. */
  version?: number
  id?: string
  cwd?: string
  createdAt?: number
  parentId?: string
  origin?: string
  failure?: Failure
}

export type LogFile = FileState & { path: string; head: Head }

function membersOf(header: Json | undefined): Omit<Head, 'status'> {
  const { id, cwd, createdAt, parentSession, origin } = asObject(header)
  const text = (value: Json | undefined): string | undefined => (isText(value) ? value : undefined)
  return {
    id: text(id),
    cwd: text(cwd),
    createdAt: isCount(createdAt) ? createdAt : undefined,
    parentId: text(parentSession),
    origin: text(origin),
  }
}

async function readHead(path: string): Promise<Head> {
  // An unchanged store is listed without loading the reader.
  const { openStored, readHeaderLine } = await import('../log/stored.ts')
  const named = parseGenerationName(basename(path))?.version
  const listing: Listing =
    named === undefined ? { status: 'hidden' } : classifyHeaderLine(await readHeaderLine(path), named, PLATFORM)
  if (listing.status === 'listed') return { status: 'listed', version: named, ...membersOf(listing.header) }

  const { judgeHeader } = await import('../rules/header.ts')
  const file = await openStored(path)
  const version = await judgeHeader(file, {}).then(
    ({ header }): number => header.version,
    (error: unknown) => {
      const { code, params } = toFailure(error)
      if (code === 'unreadable') throw error
      return code === 'too-new' ? Number(params.version) : undefined
    },
  )
  const head: Head = { ...listing, version, ...membersOf(file.head.value) }
  if (listing.status !== 'hidden' || asObject(file.head.value).id !== '') return head
  return { ...head, status: 'empty-id', dshSays: 'header id cannot name a storage path' }
}

/** A file that cannot be read comes back with a failure, and one that has gone as undefined. */
export async function lookAtLog(path: string, memory: Memory): Promise<LogFile | undefined> {
  let state: FileState | undefined = { identity: '', size: 0, modifiedAt: 0 }
  try {
    state = fileState(path)
    return state && { ...state, path, head: await memory.recall(`head ${path}`, state.identity, () => readHead(path)) }
  } catch (error) {
    const known =
      error instanceof WorkbenchError ? error : new WorkbenchError('unreadable', { path, cause: errorCode(error) })
    return state && { ...state, path, head: { status: 'hidden', failure: known.failure } }
  }
}
