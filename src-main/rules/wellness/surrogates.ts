import { asArray, isObject, type Json, type JsonPath } from '#shared/json.ts'
import { reportEdits, type FieldEdit } from '../common/edits.ts'
import type { Event, RowRef, Rule, RuleFactory } from '../rule.ts'
import { MESSAGE_TYPES } from './on-surface.ts'

interface Broken {
  row: RowRef
  path: JsonPath
  text: string
  /** For a fragment of a stream: the block that it is part of. */
  block: Json | undefined
}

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

/** Half of a surrogate pair makes the provider reject every request that repeats it. */
export const loneSurrogates: RuleFactory = (check): Rule => ({
  types: [...MESSAGE_TYPES, 'tool/call', 'request/header', 'agent/inbox/spliced'],
  inspect(event): void {
    if (!mayHoldSurrogate(event.raw)) return
    const own = brokenIn(event)
    if (!own.some(({ block }) => block === undefined)) return
    const chunks = event.type === 'assistant/message' ? (check.state.attempt?.chunks ?? []) : []
    const edits = replacements([...own, ...chunks.flatMap(brokenIn)])
    reportEdits(
      check,
      { code: 'lone-surrogate', risk: 'low', dshSays: 'DeepSeek Messages request failed (400)' },
      edits,
    )
  },
})
