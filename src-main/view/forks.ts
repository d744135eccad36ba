import type { Finding } from '#shared/findings.ts'
import type { Branch, DiffPage } from '#shared/views.ts'
import type { IndexedLog } from './indexed-log.ts'
import { isMessageType } from './message.ts'

const SHOWN_MESSAGES = 30
const SHOWN_FORKS = 5

function branchOf(log: IndexedLog, first: number, last: number): Branch {
  const messages: Branch['messages'] = { total: 0, items: [] }
  for (let row = first; row <= last; row++) {
    if (isMessageType(log.rows.typeOf(row)) && ++messages.total <= SHOWN_MESSAGES) messages.items.push(log.summary(row))
  }
  return { rows: [first, last], messages }
}

/** Both continuations at each place where a finding offers a choice and the numbering goes back. */
export function forksOf(log: IndexedLog, findings: Finding[]): DiffPage['forks'] {
  const { rewinds } = log.entries
  const { seqs, count } = log.rows
  return findings
    .flatMap(({ id, choices, places }) =>
      choices ? [...new Set(places.map(({ row = -1 }) => row))].map((row) => ({ id, row })) : [],
    )
    .filter(({ row }) => rewinds.get(rewinds.firstAbove(row - 1)) === row)
    .slice(0, SHOWN_FORKS)
    .map(({ id, row }) => {
      const seq = seqs.get(row)
      let first = row - 1
      while (first > 0 && !(seqs.get(first) <= seq)) first--
      const end = rewinds.get(rewinds.firstAbove(row)) || count
      return { findingId: id, seq, branches: [branchOf(log, first, row - 1), branchOf(log, row, end - 1)] }
    })
}
