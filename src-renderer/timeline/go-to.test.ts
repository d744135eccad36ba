import { expect, test } from 'vitest'
import { parseGoTo } from './go-to.ts'

test.each([
  ['18,300', 'raw', { seq: 18300 }],
  ['＃１２', 'raw', { seq: 12 }],
  ['@4096', 'raw', { byte: { space: 'raw', offset: 4096 } }],
  ['0x1F', 'decoded', { byte: { space: 'decoded', offset: 31 } }],
  ['F 7', 'decoded', { frame: 7 }],
  ['', 'raw', undefined],
  ['-1', 'raw', undefined],
  ['@99999999999999999999', 'raw', undefined],
])('reads %j', (typed, space, query) => {
  expect(parseGoTo(typed, space)).toEqual(query)
})
