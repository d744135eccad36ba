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

function redactedLines(rows: Row[], redactor: Redactor): string {
  const values = redactor.value(rows.map(({ value }): Json => value ?? null))
  const lines = rows.map(({ value, raw }, at) =>
    value === undefined ? redactor.brokenJson(String(raw)) : JSON.stringify(values[at]),
  )
  return lines.map((line) => `${line}\n`).join('')
}

/** In v0 and v1 an answer is spread over many rows, so those are held back and redacted together. */
export async function* redactedJsonl(
  log: Log,
  storedHeader: Json | undefined,
  redactor: Redactor,
): AsyncGenerator<string> {
  const header = isObject(storedHeader) ? storedHeader : log.header
  yield `${JSON.stringify({ ...redactor.value(header), [REDACTED_MARK]: true })}\n`
  let answer: Row[] = []
  for await (const rows of log.rows()) {
    let text = ''
    for (const row of rows) {
      const { type } = asObject(row.value)
      answer.push(row)
      if (isChunk(type) || (answer.length > 1 && !ENDS_ANSWER.has(type))) continue
      text += redactedLines(answer, redactor)
      answer = []
    }
    yield text
  }
  yield redactedLines(answer, redactor)
}
