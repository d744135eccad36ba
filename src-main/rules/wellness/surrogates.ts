import { asArray, isObject, type Json, type JsonPath } from '#shared/json.ts'
import { reportEdits, type FieldEdit } from '../common/edits.ts'
import type { Event, Fault, RowRef, Rule, RuleFactory } from '../rule.ts'
import { isLegacyMessage, MESSAGE_TYPES } from './on-surface.ts'

interface Broken {
  row: RowRef
  path: JsonPath
  text: string
  /** For a fragment of a stream: the block that it is part of. */
  block: Json | undefined
}

const FAULT: Fault = { code: 'lone-surrogate', risk: 'low', dshSays: 'DeepSeek Messages request failed (400)' }
const ESCAPE = Buffer.from('\\u')
const LOWER_CASE = 0x20
const LETTER_D = 0x64

/** UTF-8 cannot hold half a pair, so a stored line can have one only as an escape. */
function mayHoldSurrogate(raw: Buffer | undefined): boolean {
  if (!raw) return true
  for (let at = raw.indexOf(ESCAPE); at >= 0; at = raw.indexOf(ESCAPE, at + 2)) {
    if (((raw[at + 2] ?? 0) | LOWER_CASE) === LETTER_D) return true
  }
  return false
}

function brokenIn({ ref: row, data }: Event): Broken[] {
  const found: Broken[] = []
  const visit = (value: Json | undefined, path: JsonPath, block: Json | undefined): void => {
    if (typeof value === 'string') {
      if (!value.isWellFormed()) found.push({ row, path, text: value, block })
    } else if (isObject(value)) {
      const streams = 'dt' in value || (typeof value.type === 'string' && value.type.endsWith('-delta'))
      for (const [key, member] of Object.entries(value))
        visit(member, [...path, key], streams ? value.index : undefined)
    } else asArray(value).forEach((item, index) => visit(item, [...path, index], block))
  }
  visit(data, ['data'], undefined)
  return found
}

/** A pair may be split over two fragments, so a block's fragments are mended as one text and cut up again. */
function replacements(broken: Broken[]): FieldEdit[] {
  return [...Map.groupBy(broken, (piece) => piece.block ?? piece).values()].flatMap((pieces) => {
    const whole = pieces
      .map(({ text }) => text)
      .join('')
      .toWellFormed()
    let end = 0
    return pieces.flatMap(({ row, path, text }) => {
      const value = whole.slice(end, (end += text.length))
      return value === text ? [] : [{ row, path, value }]
    })
  })
}

/** Half of a surrogate pair makes the provider reject every request that repeats it. One that is never sent is left. */
export const loneSurrogates: RuleFactory = (check): Rule => {
  const noted: { row: RowRef; edits: FieldEdit[] }[] = []
  /** The rows that are sent without being on the surface: the latest request header, and input that still waits. */
  const due = new Set<string>()
  return {
    types: [...MESSAGE_TYPES, 'tool/call', 'request/header', 'agent/inbox/spliced'],
    inspect(event): void {
      const { type, data, ref } = event
      if (type === 'request/header' || data.removedCount !== undefined) due.delete(type)
      if (!mayHoldSurrogate(event.raw)) return
      const own = brokenIn(event)
      if (!own.some(({ block }) => block === undefined)) return
      const chunks = type === 'assistant/message' ? (check.state.attempt?.chunks ?? []) : []
      const edits = replacements([...own, ...chunks.flatMap(brokenIn)])
      // A row that is read in a newer layout than it is stored in can be edited only while it is under inspection.
      if (isLegacyMessage(check, event.value)) reportEdits(check, FAULT, edits)
      else noted.push({ row: ref, edits })
      if (type === 'request/header' || type === 'agent/inbox/spliced') due.add(type)
    },
    finish(): void {
      const visible = new Set(noted.length > 0 ? check.state.surface : [])
      if (due.size === 0 && !noted.some(({ row }) => visible.has(row.seq))) return
      // All are mended together, since a call, a result and an input each have copies that must stay alike.
      for (const { row, edits } of noted) reportEdits(check, FAULT, edits, row)
    },
  }
}
