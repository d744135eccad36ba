import { expect, test } from 'vitest'
import { childrenFirst } from './order.ts'

const waves = (parents) =>
  childrenFirst(Object.entries(parents).map(([id, parentId]) => ({ entry: { id, parentId } }))).map((wave) =>
    wave.map(({ entry }) => entry.id),
  )

test('a session comes after all its descendants', () => {
  expect(waves({ top: undefined, middle: 'top', leaf: 'middle', other: 'top', orphan: 'gone' })).toEqual([
    ['leaf', 'other', 'orphan'],
    ['middle'],
    ['top'],
  ])
})

test('sessions that name each other as parent are each taken once', () => {
  expect(waves({ a: 'b', b: 'a', c: 'c' }).flat().sort()).toEqual(['a', 'b', 'c'])
})
