import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { randomUUID } from 'node:crypto'
import { dirname } from 'node:path'
import { orNothing } from '../store/files.ts'

const CACHE_FORMAT = 1

/** Titles and paths are in the cache, so it is as private as the logs. */
const PRIVATE = { mode: 0o600 }

/** Each record starts its own line, so one that a crash cut short spoils no other. */
const encode = (records: object[]): string =>
  records.map((record) => `\n${JSON.stringify({ format: CACHE_FORMAT, record })}`).join('')

/** The cache only saves time: work goes on without it when it is absent, damaged or cannot be written. */
function write(file: string, action: () => void): void {
  orNothing(() => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    action()
  })
}

export function readRecords<Item>(file: string): Item[] {
  const lines = orNothing(() => readFileSync(file, 'utf8'))?.split('\n') ?? []
  return lines.slice(1).flatMap((line) => {
    const stored = orNothing(() => JSON.parse(line) as { format: number; record: Item })
    return stored?.format === CACHE_FORMAT ? [stored.record] : []
  })
}

export const appendRecords = (file: string, records: object[]): void =>
  write(file, () => appendFileSync(file, encode(records), PRIVATE))

export const replaceRecords = (file: string, records: object[]): void =>
  write(file, () => {
    const draft = `${file}.${randomUUID()}.tmp`
    writeFileSync(draft, encode(records), PRIVATE)
    renameSync(draft, file)
  })
