import { expect, test } from 'vitest'
import { parseGoTo } from './go-to.ts'

test.each([
  ['18,300', false, { seq: 18300 }],
  ['＃１２', false, { seq: 12 }],
  ['@4096', false, { bytes: [4096, 4097] }],
  ['0x1F', true, { decodedOffset: 31 }],
  ['F 7', true, { frame: 7 }],
  ['', false, undefined],
  ['-1', false, undefined],
  ['@99999999999999999999', false, undefined],
])('reads %j', (typed, decoded, query) => {
  expect(parseGoTo(typed, decoded)).toEqual(query)
})
