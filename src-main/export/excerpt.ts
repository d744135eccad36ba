import { sliceText } from '#shared/text.ts'
import type { TranscriptItem, TranscriptScope } from '#shared/transcript.ts'
import { openStored } from '../log/stored.ts'
import { readTranscript } from '../view/transcript.ts'
import { Redactor } from './redact.ts'

/** The entries of a page share this many characters. */
const PAGE_CHARACTERS = 30_000
const LONGEST_NAME = 100

export interface ExcerptJob {
  path: string
  scope: TranscriptScope
  /** The first entry; without it the page is the last one. */
  from?: number
  limit: number
  /** How many characters of each entry to pass over. */
  offset: number
}

interface ExcerptEntry {
  index: number
  turn: number
  seq?: number
  role: string
  author?: string
  text: string
  /** Set when the text goes on. */
  nextOffset?: number
}

export interface Excerpt {
  total: number
  entries: ExcerptEntry[]
  previousFrom?: number
  nextFrom?: number
}

/** An unreadable line can hold a piece of a secret that no pattern would know, so it is not quoted. */
function textOf(item: TranscriptItem, redactor: Redactor): string {
  if (item.kind === 'damage') return `${item.damage}: ${item.count}`
  if (item.kind === 'notice') return `${item.notice}: ${redactor.text(item.text)}`
  return item.blocks
    .filter(({ type }) => type !== 'reasoning')
    .map(
      (block) => ('name' in block ? `[${block.type} ${redactor.text(block.name)}] ` : '') + redactor.text(block.text),
    )
    .join('\n')
}

/** One bounded page of a transcript, past any damage. Each text is redacted whole, and only then cut. */
export async function excerpt({ path, scope, from, limit, offset }: ExcerptJob): Promise<Excerpt> {
  const page: TranscriptItem[] = []
  let total = 0
  for await (const item of readTranscript(await openStored(path), scope)) {
    if (from === undefined || (total >= from && total < from + limit)) page.push(item)
    if (page.length > limit) page.shift()
    total++
  }
  const redactor = new Redactor()
  const first = Math.min(from ?? total - page.length, total)
  const end = offset + Math.floor(PAGE_CHARACTERS / limit)
  const entries = page.map((item, at): ExcerptEntry => {
    const text = textOf(item, redactor)
    const { role, author } = item.kind === 'message' ? item : { role: item.kind, author: undefined }
    return {
      index: first + at,
      turn: item.turn,
      seq: item.seq,
      role,
      author: author && sliceText(redactor.text(author), 0, LONGEST_NAME),
      text: sliceText(text, offset, end),
      nextOffset: text.length > end ? end : undefined,
    }
  })
  const next = first + page.length
  return {
    total,
    entries,
    previousFrom: first > 0 ? Math.max(0, first - limit) : undefined,
    nextFrom: next < total ? next : undefined,
  }
}
