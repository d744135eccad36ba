import { expect, test } from 'vitest'
import { diffRows } from './line-diff.ts'

const line = (value) => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value))
const show = (pieces) => pieces?.map(({ text, changed }) => (changed ? `«${text}»` : text)).join('')
const differences = (before, after) =>
  diffRows(line(before), line(after))
    .filter(({ same }) => !same)
    .map((each) => [show(each.before), show(each.after)])

test('a changed member stands beside its old self, with the changed words marked', () => {
  expect(differences({ a: 1, gone: true, text: 'the old road' }, { a: 1, text: 'the new road', fresh: null })).toEqual([
    ['gone: true', undefined],
    ['text: "the «old» road"', 'text: "the «new» road"'],
    [undefined, 'fresh: null'],
  ])
})

test('Chinese is compared by words', () => {
  expect(differences({ t: '我们明天出发' }, { t: '我们今天出发' })).toEqual([
    ['t: "我们«明天»出发"', 't: "我们«今天»出发"'],
  ])
})

test('a small change deep in a huge text is found, and the answer stays small', () => {
  const filler = 'word '.repeat(1_000_000)
  const found = differences({ text: `${filler}cat ${filler}` }, { text: `${filler}dog ${filler}` })
  expect(found).toEqual([[expect.stringContaining('«cat»'), expect.stringContaining('«dog»')]])
  expect(JSON.stringify(found).length).toBeLessThan(2000)
})

test('of a row with thousands of members only those near a change are sent', () => {
  const items = Array.from({ length: 5000 }, (_, n) => ({ n }))
  const lines = diffRows(line({ items }), line({ items: items.with(4000, { n: -1 }) }))
  expect(lines.length).toBeLessThan(20)
  expect(lines.reduce((sum, { omitted = 1 }) => sum + omitted, 0)).toBe(3 * 5000 + 4)
  expect(lines.filter(({ same }) => !same)).toHaveLength(1)
})

test('differences that JSON hides are shown as text', () => {
  expect(differences('\uFEFF{"a":1}', '{"a":1}')).toEqual([['«\uFEFF»{"a":1}', '{"a":1}']])
  expect(differences('{"a":1}\r', '{"a":1}')).toEqual([['{"a":1}«\r»', '{"a":1}']])
})
