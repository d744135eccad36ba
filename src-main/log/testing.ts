import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import { onTestFinished } from 'vitest'
import type { Json } from '#shared/json.ts'
import type { Log, Row } from './log.ts'
import { openStored, type StoredFile } from './stored.ts'

const V4_NAME = 'session.v4.jsonl.zstd'

export const textOf = (rows: Json[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

/** Like DSH's own frames, it has a checksum and does not state its size. */
export const frameOf = (text: string | Buffer, params: Record<number, number> = {}): Buffer =>
  zstdCompressSync(text, {
    params: { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0, ...params },
  })

/** A folder with a space and Chinese in its name, removed when the test ends. */
export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'workbench 测试-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function store(parts: (Buffer | string)[], name = V4_NAME, folder = scratchFolder()): Promise<StoredFile> {
  const path = join(folder, name)
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))))
  return openStored(path)
}

export const rowsOf = async (log: Pick<Log, 'rows'>): Promise<Row[]> => (await Array.fromAsync(log.rows())).flat()

export const valuesOf = async (log: Pick<Log, 'rows'>): Promise<Row['value'][]> =>
  (await rowsOf(log)).map(({ value }) => value)

export function flipped(bytes: Buffer, bit: number): Buffer {
  const copy = Buffer.from(bytes)
  copy.writeUInt8(copy.readUInt8(bit >> 3) ^ (1 << (bit & 7)), bit >> 3)
  return copy
}
