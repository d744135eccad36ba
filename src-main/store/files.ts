import { createHash } from 'node:crypto'
import { closeSync, fstatSync, openSync, readFileSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs'
import type { Dirent } from 'node:fs'
import path, { basename, dirname, join } from 'node:path'
import type { Json } from '#shared/json.ts'

const CHUNK_BYTES = 1 << 20

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? ''

/** For a look that may find nothing: a path that is absent or closed to us gives undefined. */
export function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

export interface FileState {
  /** Differs after any write to the file, and after it is replaced. */
  identity: string
  size: number
  modifiedAt: number
}

export function fileState(file: string): FileState | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false })
  if (!stats) return undefined
  const { dev, ino, size, mtimeNs, ctimeNs, mtimeMs } = stats
  return { identity: `${dev}:${ino}:${size}:${mtimeNs}:${ctimeNs}`, size: Number(size), modifiedAt: Number(mtimeMs) }
}

export const fileIdentity = (file: string): string | undefined => orNothing(() => fileState(file))?.identity

export const entriesOf = (folder: string): Dirent[] =>
  orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? []

export const isFolder = (folder: string): boolean =>
  orNothing(() => statSync(folder, { throwIfNoEntry: false })?.isDirectory()) ?? false

export const readText = (file: string): string => new TextDecoder().decode(readFileSync(file))

export const readJson = (file: string): Json | undefined => orNothing(() => JSON.parse(readText(file)) as Json)

export function* chunksOf(file: string, start = 0, end = Infinity): Generator<Buffer> {
  const descriptor = openSync(file, 'r')
  try {
    const stop = Math.min(end, fstatSync(descriptor).size)
    for (let at = start; at < stop;) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, stop - at))
      const read = readSync(descriptor, chunk, 0, chunk.length, at)
      if (read === 0) return
      at += read
      yield chunk.subarray(0, read)
    }
  } finally {
    closeSync(descriptor)
  }
}

export interface Digest {
  size: number
  sha256: string
}

export function digestOf(chunks: Iterable<Buffer>, each?: (chunk: Buffer) => void): Digest {
  const hash = createHash('sha256')
  let size = 0
  for (const chunk of chunks) {
    hash.update(chunk)
    size += chunk.length
    each?.(chunk)
  }
  return { size, sha256: hash.digest('hex') }
}

export const beginsWith = (file: string, { size, sha256 }: Digest): boolean =>
  fileState(file) !== undefined && digestOf(chunksOf(file, 0, size)).sha256 === sha256

export const holds = (file: string, digest: Digest): boolean =>
  fileState(file)?.size === digest.size && beginsWith(file, digest)

/** Resolves links, and letter case on a case-blind disk, as far as the path exists. */
export function realPath(file: string): string {
  const parent = dirname(file)
  return orNothing(() => realpathSync.native(file)) ?? (parent === file ? file : join(realPath(parent), basename(file)))
}

export const samePlace = (a: string, b: string): boolean => a === b || realPath(a) === realPath(b)

/** A folder is within itself. */
export function isWithin(folder: string, file: string, paths: typeof path = path): boolean {
  const way = paths.relative(folder, file)
  return way !== '..' && !way.startsWith(`..${paths.sep}`) && !paths.isAbsolute(way)
}
