import { expect, test } from 'vitest'
import { Column } from './column.ts'

test.each([2 ** 31, 2 ** 53 - 1, -(2 ** 31) - 1, 0.5, NaN])(
  'a column keeps all its values when %d joins them',
  (odd) => {
    const values = Array.from({ length: 40 }, (_, at) => (at === 20 ? odd : at - 1))
    const column = new Column()
    for (const value of values) column.push(value)
    expect(values.map((_, at) => column.get(at))).toEqual(values)
  },
)

test('a list of several pages keeps every value, small and large', () => {
  const values = Array.from({ length: 200_000 }, (_, at) => at * 20_000)
  const column = new Column()
  for (const value of values) column.push(value)
  expect(values.every((value, at) => column.get(at) === value && column.firstAbove(value) === at + 1)).toBe(true)
  expect(column.get(values.length)).toBeNaN()
})
