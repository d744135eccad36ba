import { isUtf8 } from 'node:buffer'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, isObject } from '#shared/json.ts'
import { REDACTED_MARK } from '../../export/redact.ts'
import type { Log, Row } from '../../log/log.ts'
import { openStored, type StoredFile } from '../../log/stored.ts'
import { attachmentLookup } from '../../repair/plan.ts'
import { rewrite } from '../../repair/rewriter.ts'
import type { Source } from '../../repair/settle.ts'
import { judgeHeader } from '../../rules/header.ts'
import type { Surroundings } from '../../rules/rule.ts'
import { chunksOf, digestOf } from '../../store/files.ts'
import { digest, printOf, type Original, type Print } from './original.ts'

const CR = 13

/** A JSONL file as an editor left it. */
export interface Edited {
  file: StoredFile
  digest: string
  prints: Print[]
  source: Source
}

const isBlank = (line: Buffer): boolean => line.toString().trim() === ''
const withoutCr = (line: Buffer): Buffer => line.subarray(0, line.findLastIndex((byte) => byte !== CR) + 1)

/** Its name says nothing of its format, so it is judged under a neutral one. */
export async function openJsonl(path: string): Promise<StoredFile> {
  const file = await openStored(path, 'edited.jsonl')
  const { head } = file
  if (file.framed || asObject(head.value).type !== 'session') throw new WorkbenchError('repack-no-header', { path })
  head.line = JSON.stringify(head.value)
  return file
}

/** The rows without blank lines or CRs. `inspect` sees each with its line number. */
async function* cleanRows(file: StoredFile, inspect?: (row: Row, line: number) => void): AsyncGenerator<Row[]> {
  const firstLine = file.head.padding.split('\n').length + 1
  let origin = 0
  for await (const rows of file.rows()) {
    yield rows.flatMap(({ value, raw, origin: stored }) => {
      if (value === undefined && isBlank(raw!)) return []
      const row = { value, raw: withoutCr(raw!), origin: origin++, frame: 0 }
      inspect?.(row, firstLine + stored)
      return row
    })
  }
  // The reader gives no row for a last line that has no LF and is not JSON.
  const { unterminated, rows } = file.survey!
  if (!inspect || !unterminated || unterminated.parses) return
  const raw = Buffer.concat([...chunksOf(file.path, ...unterminated.bytes)])
  if (!isBlank(raw)) inspect({ value: undefined, raw, origin, frame: 0 }, firstLine + rows)
}

/** A slip of the hand is for its author to mend, so a line that cannot be read is refused unless the original has it. */
export async function readEdited(path: string, surroundings: Surroundings, original?: Original): Promise<Edited> {
  const file = await openJsonl(path)
  const { sha256 } = digestOf(chunksOf(path))
  const prints: Print[] = []
  let inherited: Set<string> | undefined

  function inspect(row: Row, line: number): void {
    prints.push(printOf(row))
    const text = isUtf8(row.raw!)
    if (text && isObject(row.value)) return
    inherited ??= new Set(original?.prints.map(({ bytes }) => bytes))
    if (!inherited.has(digest(row.raw!)))
      throw new WorkbenchError(text ? 'repack-bad-line' : 'repack-not-utf8', { path, line })
  }
  for (const reading = cleanRows(file, inspect); !(await reading.next()).done;);

  const { header, faults } = await judgeHeader(file, surroundings)
  const headerFaults = faults.filter(
    ({ cause, path: member }) => cause !== 'padding' && cause !== 'newline' && member?.[0] !== REDACTED_MARK,
  )
  const lines: Log = { header, rows: () => cleanRows(file) }
  // The order of the lines is what their author means. Taken for a hole, a deleted message would be restored.
  const log = original?.inSequence === false ? lines : await rewrite(lines, [])
  const source: Source = {
    log,
    compressed: true,
    surroundings,
    hasAttachment: attachmentLookup(surroundings),
    fileFaults: () => headerFaults,
    olderLogs: () => Promise.resolve([]),
  }
  return { file, digest: sha256, prints, source }
}
