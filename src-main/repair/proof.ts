import { hash } from 'node:crypto'
import { WorkbenchError } from '#shared/failures/index.ts'
import { asObject, isObject, type Json } from '#shared/json.ts'
import type { RewriteRecord } from '#shared/plans.ts'
import type { Log, Row } from '../log/log.ts'
import type { Declaration } from '../rules/ledger.ts'

// The proof reads messages in its own way, on purpose: a mistake in a rule must not be able to hide itself here.
const SPEAKERS = new Map<unknown, string>([
  ['user/message', 'user'],
  ['steering/message', 'user'],
  ['assistant/message', 'assistant'],
  ['tool/result', 'tool'],
  ['system/message', 'system'],
  ['developer/message', 'developer'],
])

const MADE_UP_BY_DSH = /^(interrupted|forked)-tool-result-/

function* textsIn(content: Json | undefined): Generator<string> {
  if (typeof content === 'string' && content !== '') yield content
  if (Array.isArray(content)) for (const block of content) yield* textsIn(block)
  if (!isObject(content)) return
  for (const part of [content.text, content.arguments, asObject(content.attachment).attachmentId]) {
    if (typeof part === 'string' && part !== '') yield part
  }
  yield* textsIn(content.content)
}

/** Everything said in a row: text, reasoning, tool arguments and output, and attachments. */
export function saidIn({ value }: Row): string[] {
  const { type, data } = asObject(value)
  if (!SPEAKERS.has(type)) return []
  return [...textsIn(asObject(data).content), ...textsIn(asObject(asObject(data).message).content)]
}

interface Piece {
  digest: string
  row: number
  madeUp: boolean
}

/** The conversation of a log as digests, in order. */
export class Conversation {
  readonly pieces: Piece[] = []

  take(rows: Row[]): void {
    for (const row of rows) {
      const { type, data } = asObject(row.value)
      const speaker = SPEAKERS.get(type)
      if (speaker === undefined) continue
      const { id } = asObject(asObject(data).message)
      const madeUp = typeof id === 'string' && MADE_UP_BY_DSH.test(id)
      // Hashing as UTF-8 turns a lone surrogate into U+FFFD, which is the one edit that text may undergo.
      for (const text of saidIn(row)) {
        this.pieces.push({ digest: speaker + hash('sha1', text, 'base64'), row: row.origin, madeUp })
      }
    }
  }
}

export async function conversationOf(log: Pick<Log, 'rows'>): Promise<Conversation> {
  const conversation = new Conversation()
  for await (const rows of log.rows()) conversation.take(rows)
  return conversation
}

/** Throws unless the result holds every piece of the source, in order, apart from what was declared. */
export function prove(source: Conversation, result: Conversation, declarations: Declaration[]): RewriteRecord['proof'] {
  const declared = Map.groupBy(declarations, ({ origin }) => origin)
  const available = new Map<string, number>()
  for (const { digest } of result.pieces) available.set(digest, (available.get(digest) ?? 0) + 1)

  let at = 0
  let conserved = 0
  for (const { digest, row, madeUp } of source.pieces) {
    const differences = declared.get(row)?.map(({ difference }) => difference) ?? []
    if (differences.includes('set-aside') || differences.includes('reworded')) continue
    if (differences.includes('synthetic') && madeUp) continue
    let found = available.has(digest)
    if (!differences.includes('repeat')) {
      const copies = available.get(digest) ?? 0
      available.set(digest, copies - 1)
      found = copies > 0
    }
    if (!differences.includes('repeat') && !differences.includes('moved')) {
      while (at < result.pieces.length && result.pieces[at]!.digest !== digest) at++
      found &&= at++ < result.pieces.length
      conserved++
    }
    if (!found) throw new WorkbenchError('proof-failed', { row })
  }
  return { pieces: source.pieces.length, conserved, declared: source.pieces.length - conserved }
}
