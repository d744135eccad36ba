import { mkdir, utimes, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import type { Json } from '#shared/json.ts'
import { generationName } from '../log/names.ts'
import { sessionFolder } from '../store/layout.ts'
import type { SessionStream } from './generate.ts'

const HOUR = 3_600_000

/** One append batch as DSH stores it. */
export function encodeBatch(rows: Json[], compressed = true): Buffer {
  const lines = Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
  return compressed ? zstdCompressSync(lines, { params: { [constants.ZSTD_c_checksumFlag]: 1 } }) : lines
}

export function* encodeFrames({ header, batches }: SessionStream, compressed = true): Generator<Buffer> {
  yield encodeBatch([header], compressed)
  for (const batch of batches) yield encodeBatch(batch, compressed)
}

export const encodeLog = (session: SessionStream, compressed = true): Buffer =>
  Buffer.concat([...encodeFrames(session, compressed)])

export const logPath = (root: string, { header }: Pick<SessionStream, 'header'>, compressed = true): string =>
  join(sessionFolder(root, header), generationName(header.version, compressed))

/** By default the file looks an hour old, so that it is not taken for a session in use. */
export async function writeOldFile(
  path: string,
  bytes: Buffer | Iterable<Buffer>,
  modifiedAt = Date.now() - HOUR,
): Promise<string> {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, bytes)
  await utimes(path, new Date(modifiedAt), new Date(modifiedAt))
  return path
}

/** Writes a session where DSH would keep it under `root`, and returns the path of its log. */
export const writeSession = (root: string, session: SessionStream, compressed = true): Promise<string> =>
  writeOldFile(logPath(root, session, compressed), encodeFrames(session, compressed))
