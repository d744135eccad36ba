import { diffArrays } from 'diff'
import { isObject, type Json } from '#shared/json.ts'
import { sliceText } from '#shared/text.ts'
import type { DiffLine, DiffPiece } from '#shared/views.ts'
import { MIB } from '../log/limits.ts'
import { parseLine } from '../log/json-text.ts'

/** Larger rows are compared as one line. */
const LARGEST_LAID_OUT = 4 * MIB
/** Longer stretches of changed text are marked as a whole. */
const LONGEST_WORD_DIFF = 4000
const LONGEST_SHOWN = 1200
const CONTEXT_CHARACTERS = 80
const MAX_LINES = 160
const CONTEXT_LINES = 6
const MAX_DEPTH = 10
const MAX_EDITS = 1000

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const wordsOf = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment)

/** JSON with one member on each line and no commas, so that a changed member changes one line. */
function layOut(value: Json | undefined, lines: string[] = [], indent = '', label = ''): string[] {
  const nested = Array.isArray(value)
    ? value.some((item) => typeof item === 'object' && item)
    : isObject(value) && Object.keys(value).length > 0
  if (!nested) {
    lines.push(indent + label + (Object.is(value, -0) ? '-0' : JSON.stringify(value)))
    return lines
  }
  const list = Array.isArray(value)
  const deeper = indent.length < MAX_DEPTH ? `${indent}\t` : indent
  lines.push(indent + label + (list ? '[' : '{'))
  for (const [key, member] of Object.entries(value as object) as [string, Json][]) {
    layOut(member, lines, deeper, list ? '' : `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: `)
  }
  lines.push(indent + (list ? ']' : '}'))
  return lines
}

const shorten = (text: string, head: number, tail: number): string =>
  text.length <= head + tail + 3
    ? text
    : `${sliceText(text, 0, head)} … ${sliceText(text, text.length - tail, text.length)}`

const whole = (text: string): DiffPiece[] => [{ text: shorten(text, LONGEST_SHOWN, CONTEXT_CHARACTERS) }]

/** How many characters two texts share at the start and at the end, less some room for whole words. */
function sharedEnds(before: string, after: string): [number, number] {
  const shortest = Math.min(before.length, after.length)
  let head = 0
  while (head < shortest && before[head] === after[head]) head++
  let tail = 0
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return [Math.max(head - CONTEXT_CHARACTERS, 0), Math.max(tail - CONTEXT_CHARACTERS, 0)]
}

function changedLine(before: string, after: string): DiffLine {
  const [head, tail] = sharedEnds(before, after)
  const [left, right] = [before, after].map((text) => sliceText(text, head, text.length - tail)) as [string, string]
  const parts = (left.length + right.length <= LONGEST_WORD_DIFF
    ? diffArrays(wordsOf(left), wordsOf(right), { maxEditLength: MAX_EDITS / 4 })
    : undefined) ?? [
    { value: [left], removed: true, added: false },
    { value: [right], removed: false, added: true },
  ]
  const side = (other: 'added' | 'removed'): DiffPiece[] =>
    [
      { text: shorten(sliceText(before, 0, head), CONTEXT_CHARACTERS, 0) },
      ...parts
        .filter((part) => !part[other])
        .map(({ value, added, removed }) => ({ ...whole(value.join(''))[0]!, changed: added || removed })),
      { text: shorten(sliceText(before, before.length - tail, before.length), 0, CONTEXT_CHARACTERS) },
    ].filter(({ text }) => text)
  return { same: false, before: side('added'), after: side('removed') }
}

type Pair = [before: string | undefined, after: string | undefined]

const labelOf = (line: string): string => /^\s*(\w+:)?/.exec(line)![0]

/** Lines that differ stand side by side when they are the same member. */
function pairUp(removed: string[], added: string[]): Pair[] {
  const pairs: Pair[] = []
  let [left, right] = [0, 0]
  const runs = diffArrays(removed.map(labelOf), added.map(labelOf), { maxEditLength: MAX_EDITS }) ?? []
  for (const run of runs) {
    for (let line = 0; line < run.count; line++) {
      pairs.push([run.added ? undefined : removed[left++], run.removed ? undefined : added[right++]])
    }
  }
  while (left < removed.length || right < added.length) pairs.push([removed[left++], added[right++]])
  return pairs
}

function align(before: string[], after: string[]): Pair[] {
  const runs = diffArrays(before, after, { maxEditLength: MAX_EDITS })
  if (!runs) return pairUp(before, after)
  return runs.flatMap(({ value, added, removed }, at): Pair[] => {
    if (removed) return pairUp(value, runs[at + 1]?.added ? runs[at + 1]!.value : [])
    if (added) return runs[at - 1]?.removed ? [] : pairUp([], value)
    return value.map((line) => [line, line])
  })
}

function compare(before: string | undefined, after: string | undefined): DiffLine {
  if (before === after) return { same: true, before: whole(before!), after: whole(before!) }
  if (before !== undefined && after !== undefined) return changedLine(before, after)
  return {
    same: false,
    before: before === undefined ? undefined : whole(before),
    after: after === undefined ? undefined : whole(after),
  }
}

function lineOf(pair: Pair): DiffLine {
  const indent = Math.min(...pair.map((line) => (line === undefined ? Infinity : /^\t*/.exec(line)![0].length)))
  return { ...compare(pair[0]?.slice(indent), pair[1]?.slice(indent)), depth: indent }
}

/** Of a long row only the lines near a difference are sent. */
function bounded(pairs: Pair[]): DiffLine[] {
  const differs = (pair: Pair): boolean => pair[0] !== pair[1]
  const lines: DiffLine[] = []
  for (const [at, pair] of pairs.entries()) {
    const near = (): boolean => pairs.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1).some(differs)
    const last = lines.at(-1)
    if (pairs.length <= MAX_LINES || (lines.length < MAX_LINES && near())) lines.push(lineOf(pair))
    else if (last?.omitted) Object.assign(last, { omitted: last.omitted + 1, same: last.same && !differs(pair) })
    else lines.push({ same: !differs(pair), omitted: 1 })
  }
  return lines
}

/** Compares two stored lines, of which one may be absent. Where the JSON cannot tell them apart, their text does. */
export function diffRows(before: Buffer | undefined, after: Buffer | undefined): DiffLine[] {
  const texts = [before?.toString(), after?.toString()] as Pair
  const [left, right] = texts.map((text) => {
    if (text === undefined) return []
    const value = text.length > LARGEST_LAID_OUT ? undefined : parseLine(text)
    return value === undefined ? undefined : layOut(value)
  })
  const pairs = left && right && align(left, right)
  return bounded(pairs && (texts[0] === texts[1] || pairs.some(([a, b]) => a !== b)) ? pairs : [texts])
}
