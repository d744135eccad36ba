import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { membersOf, rootSpan, spanAtOffset, spanAtPath } from './json-spans.ts'

test('every value is found at its bytes, however the line is spaced', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.boolean(), (generated, spaced) => {
      const line = Buffer.from(JSON.stringify(generated, null, spaced ? 1 : 0))
      function check(span, value, path) {
        expect(JSON.parse(line.toString('utf8', span.start, span.end))).toEqual(value)
        expect(spanAtPath(line, path)).toEqual(span)
        expect(spanAtOffset(line, span.from)).toEqual(span)
        const members = [...membersOf(line, span)]
        expect(members.map(({ key }) => String(key))).toEqual(typeof value === 'object' ? Object.keys(value ?? {}) : [])
        for (const member of members) check(member, value[member.key], [...path, member.key])
      }
      check(rootSpan(line), JSON.parse(line.toString()), [])
    }),
    { seed: 5, numRuns: 150 },
  )
})

test('a missing member gives the object that lacks it', () => {
  const line = Buffer.from('{"a":"\\\\","data":{"b":"\\"}"}}')
  expect(spanAtPath(line, ['data', 'id'])).toMatchObject({ key: 'data', end: line.length - 1 })
})
