import { asObject, isObject, type Json } from '#shared/json.ts'
import { sliceText } from '#shared/text.ts'
import type { DiffLine, DiffPiece } from '#shared/views.ts'
import { isChunk } from '../log/events.ts'
import { INVENTED, type Row } from '../log/log.ts'
import type { ListedSession } from '../service/host.ts'
import { currentPlan } from '../store/recent-plan.ts'
import { diffRows } from '../view/line-diff.ts'
import { Redactor } from './redact.ts'

const ROWS_SHOWN = 10
const LINES_SHOWN = 12
const LINE_LENGTH = 160

export interface RowDiff {
  change: NonNullable<Row['edit']> | 'removed'
  /** In the stored log; the header is -1, and an inserted row has none. */
  row?: number
  type: string
  lines: string[]
}

/** A stream chunk or an unreadable line can hold a piece of a secret that no pattern would know. */
function quotable(value: Json | undefined, redactor: Redactor): Buffer {
  const { type } = asObject(value)
  const shown = !isObject(value) ? '(unreadable line)' : isChunk(type) ? '(stream chunk)' : redactor.value(value)
  return Buffer.from(JSON.stringify(shown))
}

const cut = (text: string): string => (text.length > LINE_LENGTH ? `${sliceText(text, 0, LINE_LENGTH)}…` : text)

const signed = (sign: string, pieces: DiffPiece[] | undefined): string[] =>
  pieces ? [cut(`${sign} ${pieces.map(({ text }) => text).join('')}`)] : []

const linesOf = ({ same, before, after }: DiffLine): string[] =>
  same ? [] : [...signed('-', before), ...signed('+', after)]

/** The first rows that the default repair changes. Each is redacted whole before it is compared and cut. */
export async function planDiff({ entry, surroundings }: ListedSession): Promise<RowDiff[]> {
  const { file, source, result, removedFor, summary } = await currentPlan(entry.path, surroundings)
  const redactor = new Redactor()
  const { inserted, changed, moved } = summary.changes
  const edited: Row[] = []
  for await (const rows of result.rows()) {
    edited.push(...rows.filter(({ edit }) => edit).slice(0, ROWS_SHOWN - edited.length))
    if (edited.length === Math.min(inserted + changed + moved, ROWS_SHOWN)) break
  }
  const removed = [...removedFor.keys()].slice(0, ROWS_SHOWN)
  const wanted = new Set([...removed, ...edited.map(({ origin }) => origin)])
  const stored = new Map<number, Json | undefined>([[-1, file.head.value]])
  for await (const rows of source.rows()) {
    for (const { origin, value } of rows) if (wanted.has(origin)) stored.set(origin, value)
    if (wanted.isSubsetOf(stored)) break
  }

  function diffOf(change: RowDiff['change'], row: number | undefined, after?: Json): RowDiff {
    const before = row === undefined ? undefined : stored.get(row)
    const lines = diffRows(
      row === undefined ? undefined : quotable(before, redactor),
      change === 'removed' ? undefined : quotable(after, redactor),
    ).flatMap(linesOf)
    const { type } = asObject(after ?? before)
    const shown = lines.length > LINES_SHOWN ? [...lines.slice(0, LINES_SHOWN), '…'] : lines
    return { change, row, type: typeof type === 'string' ? cut(redactor.text(type)) : '?', lines: shown }
  }

  return [
    ...[diffOf('changed', -1, result.header)].filter(({ lines }) => lines.length > 0),
    ...removed.map((origin) => diffOf('removed', origin)),
    ...edited.map((row) => diffOf(row.edit!, row.origin === INVENTED ? undefined : row.origin, row.value)),
  ]
}
