import { asObject, type Json, type JsonObject } from '#shared/json.ts'
import { ANY_FORMAT, seqOf, widthOf } from './events.ts'
import { parseLine } from './json-text.ts'
import { MAX_NESTING } from './limits.ts'
import type { Outline, Row } from './log.ts'
import { isSoundPackedRow } from './stream.ts'

const LF = 10
/** Most rows of a v0 log. A tool call's are few, and the rules need more of them than an outline holds. */
const TYPES = ['reasoning-chunks', 'text-chunks'] as const
const OPENINGS = TYPES.map((type) => Buffer.from(`{"type":"${type}"`))
/** A line this short is past no limit, so outlining never fails. */
const LONGEST_LINE = 2 * MAX_NESTING
/** The line's start and end, then its `Outline`. */
const NUMBERS_PER_ROW = 8

function opensWith(text: Buffer, start: number, opening: Buffer): boolean {
  for (let at = 0; at < opening.length; at++) if (text[start + at] !== opening[at]) return false
  return true
}

function outlineOf(row: JsonObject): unknown[] | undefined {
  const { turn, step, index } = asObject(row.data)
  const type = TYPES.findIndex((each) => each === row.type)
  const numbers = [type, seqOf(row, ANY_FORMAT), widthOf(row, ANY_FORMAT), turn, step, index]
  const fits = numbers.every((number) => typeof number === 'number' && number < 2 ** 31)
  return type >= 0 && fits && isSoundPackedRow(row) ? numbers : undefined
}

/** Parses and judges the packed rows of a text, and outlines the sound ones in numbers that cross threads for free. */
export function outlineRows({ buffer, byteOffset, length }: Uint8Array): Int32Array<ArrayBuffer> {
  const text = Buffer.from(buffer, byteOffset, length)
  const numbers: unknown[] = []
  for (let start = 0, end = text.indexOf(LF); end >= 0; start = end + 1, end = text.indexOf(LF, start)) {
    if (end - start > LONGEST_LINE || !OPENINGS.some((opening) => opensWith(text, start, opening))) continue
    const outline = outlineOf(asObject(parseLine(text.toString('utf8', start, end))))
    if (outline) numbers.push(start, end, ...outline)
  }
  return new Int32Array(numbers as number[])
}

/** Hands out what `outlineRows` found, to a reader that goes through the same text in order. */
export class Outlines {
  readonly #numbers: Int32Array
  #next = 0

  constructor(numbers: Int32Array = new Int32Array()) {
    this.#numbers = numbers
  }

  /** Undefined unless exactly this line was outlined. */
  take(start: number, end: number): Outline | undefined {
    const numbers = this.#numbers
    while (this.#next < numbers.length && numbers[this.#next]! < start) this.#next += NUMBERS_PER_ROW
    const at = this.#next
    if (at === numbers.length || numbers[at] !== start || numbers[at + 1] !== end) return undefined
    return {
      type: TYPES[numbers[at + 2]!]!,
      seq: numbers[at + 3]!,
      width: numbers[at + 4]!,
      turn: numbers[at + 5]!,
      step: numbers[at + 6]!,
      index: numbers[at + 7]!,
    }
  }
}

/** A row that is parsed again only if someone asks for its value, which is then the whole one. */
export class OutlinedRow implements Row {
  readonly outline: Outline
  readonly raw: Buffer
  readonly origin: number
  readonly frame: number
  readonly tail: Row['tail']
  gap: string | undefined
  #value: Json | undefined

  constructor(outline: Outline, raw: Buffer, origin: number, frame: number, tail: Row['tail']) {
    this.outline = outline
    this.raw = raw
    this.origin = origin
    this.frame = frame
    this.tail = tail
  }

  get value(): Json | undefined {
    return (this.#value ??= parseLine(this.raw.toString()))
  }
}
