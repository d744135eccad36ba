import { safeJson, safeLine } from '#shared/controls.ts'
import { asObject, isObject, type Json } from '#shared/json.ts'
import { isChunk } from '../log/events.ts'
import type { Log, Row } from '../log/log.ts'
import { REDACTED_MARK, type Redactor } from './redact.ts'

const LF = Buffer.from('\n')

/** Events after which no further chunk of the same answer can follow. */
const ENDS_ANSWER = new Set<unknown>(['assistant/message', 'step/end', 'turn/end', 'llm/retry'])

/** Every line as it is stored, unreadable ones included. */
export async function* exactJsonl(log: Log, headerLine: string): AsyncGenerator<Buffer> {
  yield Buffer.from(`${headerLine}\n`)
  for await (const rows of log.rows()) yield Buffer.concat(rows.flatMap(({ raw }) => [raw ?? Buffer.alloc(0), LF]))
}

interface RedactedLine {
  origin: number
  line: string
}

function redactTogether(rows: Row[], redactor: Redactor): RedactedLine[] {
  const values = redactor.inPlace(rows.map(({ value }) => value ?? null)) as Json[]
  return rows.map(({ value, raw, origin }, at) => ({
    origin,
    line: value === undefined ? redactor.brokenJson(String(raw)) : JSON.stringify(values[at]),
  }))
}

/** In v0 and v1 an answer is spread over many rows, so those are held back and redacted together. */
export async function* redactedLines(
  batches: AsyncIterable<Row[]>,
  redactor: Redactor,
): AsyncGenerator<RedactedLine[]> {
  const answer: Row[] = []
  for await (const rows of batches) {
    yield rows.flatMap((row) => {
      const { type } = asObject(row.value)
      answer.push(row)
      const goesOn = isChunk(type) || (answer.length > 1 && !ENDS_ANSWER.has(type))
      return goesOn ? [] : redactTogether(answer.splice(0), redactor)
    })
  }
  yield redactTogether(answer, redactor)
}

export async function* redactedJsonl(
  log: Log,
  storedHeader: Json | undefined,
  redactor: Redactor,
): AsyncGenerator<string> {
  const header = isObject(storedHeader) ? storedHeader : log.header
  yield `${safeJson({ ...redactor.value(header), [REDACTED_MARK]: true })}\n`
  for await (const lines of redactedLines(log.rows(), redactor))
    yield lines.map(({ line }) => `${safeLine(line)}\n`).join('')
}
