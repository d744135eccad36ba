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
