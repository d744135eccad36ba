import { sliceText } from '#shared/text.ts'
import type { TranscriptItem, TranscriptScope } from '#shared/transcript.ts'
import { HEADER_ROW, TEXT_LENGTHS, type Page, type TranscriptEntry } from '#shared/views.ts'
import { WITHDRAWABLE } from '../log/events.ts'
import type { IndexedLog } from './indexed-log.ts'
import { pageOf } from './page.ts'

/** Further blocks of one message are joined into the last, which is paged like any long text. */
const MAX_BLOCKS = 100

function itemOf(log: IndexedLog, id: number): TranscriptItem {
  const item = log.entries.item(id, (row) => log.event(row))
  if (item.kind === 'message' && item.blocks.length > MAX_BLOCKS) {
    const rest = item.blocks.splice(MAX_BLOCKS - 1)
    item.blocks.push({ type: 'other', name: `+${rest.length}`, text: rest.map(({ text }) => text).join('\n\n') })
  }
  return item
}

const textsOf = (item: TranscriptItem): { text: string }[] => (item.kind === 'message' ? item.blocks : [item])

function entryOf(log: IndexedLog, id: number, scope: TranscriptScope): TranscriptEntry {
  const { entries } = log
  const item = itemOf(log, id)
  const lengths = textsOf(item).map(({ text }) => text.length)
  for (const holder of textsOf(item)) holder.text = sliceText(holder.text, 0, TEXT_LENGTHS.first)
  const shadowed = entries.isNode(id) && entries.fold.surface.shadowedBy.get(item.row) !== undefined
  const isLast = id === entries.count('all') - 1
  return {
    item,
    lengths,
    id,
    rows: [
      id === 0 ? HEADER_ROW : entries.reach.get(id - 1) + 1,
      isLast ? log.rows.count + 1 : entries.reach.get(id) + 1,
    ],
    origin: log.originOf(item.row),
    startsTurn: scope === 'all' && item.turn !== entries.turns.inForceAt(id - 1),
    withdrawable: entries.isNode(id) && !shadowed && WITHDRAWABLE.includes(log.rows.typeOf(item.row)),
    shadowed,
    edit: entries.isNode(id) || item.kind === 'notice' ? log.provenance?.edits.get(item.row)?.edit : undefined,
  }
}

export const transcriptPage = (
  log: IndexedLog,
  scope: TranscriptScope,
  from: number,
  count: number,
): Page<TranscriptEntry> =>
  pageOf(log.entries.count(scope), from, count, (position) => entryOf(log, log.entries.idAt(scope, position), scope))

export function textPiece(log: IndexedLog, id: number, block: number, piece: number): string {
  const text = id < log.entries.count('all') ? (textsOf(itemOf(log, id))[block]?.text ?? '') : ''
  return sliceText(text, piece * TEXT_LENGTHS.piece, (piece + 1) * TEXT_LENGTHS.piece)
}
