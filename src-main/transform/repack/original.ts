import { hash } from 'node:crypto'
import { asObject, isObject } from '#shared/json.ts'
import { seqOf, widthOf } from '../../log/events.ts'
import type { Log, Row } from '../../log/log.ts'

/** What is kept of a row, to find it again on the other side of an edit. */
export interface Print {
  bytes: string
  /** Of all but its own number and its spacing. */
  content: string
  /** Its type and number, which an edit of its content leaves alone. */
  slot: string
  frame: number
}

export const digest = (data: string | Buffer): string => hash('sha1', data, 'base64')

export function printOf({ value, raw, frame }: Row): Print {
  const { seq, seq0, ...rest } = asObject(value)
  const bytes = digest(raw!)
  if (!isObject(value)) return { bytes, content: bytes, slot: bytes, frame }
  return { bytes, content: digest(JSON.stringify(rest)), slot: JSON.stringify([rest.type, seq ?? seq0]), frame }
}

/** The log that an edited file was exported from. */
export interface Original {
  prints: Print[]
  /** Every row is an event with the next number, so any other numbering is the edit's doing. */
  inSequence: boolean
}

export async function readOriginal(log: Log): Promise<Original> {
  const { version } = log.header
  const original: Original = { prints: [], inSequence: true }
  let next = 0
  for await (const rows of log.rows()) {
    for (const row of rows) {
      const event = asObject(row.value)
      original.prints.push(printOf(row))
      original.inSequence &&= seqOf(event, version) === next
      next += widthOf(event, version)
    }
  }
  return original
}
