import { setImmediate } from 'node:timers/promises'
import { HEADER_ROW, type RowFilter } from '#shared/views.ts'
import { Column } from '../log/column.ts'
import type { IndexedLog } from './indexed-log.ts'
import { isMessageType } from './message.ts'

const ROWS_BETWEEN_PAUSES = 4096

/** The rows that pass a filter, in order. */
export interface RowList {
  length: number
  get(position: number): number
  firstAbove(row: number): number
}

/** Matches without regard to case, both as typed and as JSON would store it. */
function patternOf(text: string): RegExp {
  const forms = new Set([text, JSON.stringify(text).slice(1, -1)])
  return new RegExp([...forms].map((form) => RegExp.escape(form)).join('|'), 'i')
}

/** Where a search finds its text in a line, in bytes. */
export function matchOffset(line: Buffer, text: string): number {
  const decoded = line.toString()
  return Buffer.byteLength(decoded.slice(0, Math.max(decoded.search(patternOf(text)), 0)))
}

export async function filterRows(log: IndexedLog, filter: RowFilter, signal: AbortSignal): Promise<RowList> {
  const { types, text, messages } = filter
  if (!types && !text && !messages) {
    return {
      length: log.rows.count + 1,
      get: (position) => position + HEADER_ROW,
      firstAbove: (row) => row + 1 - HEADER_ROW,
    }
  }
  const chosen = types && new Set(types)
  const pattern = text ? patternOf(text) : undefined
  const passing = new Column()
  for (let row = 0; row < log.rows.count; row++) {
    if (pattern && row % ROWS_BETWEEN_PAUSES === 0) {
      await setImmediate()
      signal.throwIfAborted()
    }
    const type = log.rows.typeOf(row)
    if (chosen?.has(type) === false || (messages && !isMessageType(type))) continue
    if (pattern?.test(log.line(row).toString()) !== false) passing.push(row)
  }
  return passing
}
