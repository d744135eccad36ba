import { expect, test } from 'vitest'
import { isRecentNode, matchesLock } from './node.js'

test.each([
  ['v20.20.2', false],
  ['v25.9.0', false],
  ['v26.0.0\r\n', true],
  ['v100.0.0', true],
  ['', false],
])('Node %j is recent enough: %s', (version, expected) => {
  expect(isRecentNode(version)).toBe(expected)
})

test('packages are installed again only when they differ from the lock file', () => {
  const locked = { '': { version: '1.0.0' }, vue: { version: '3.5.0' }, fsevents: { version: '2.0.0', optional: true } }
  expect(matchesLock(locked, { vue: { version: '3.5.0' } })).toBe(true)
  expect(matchesLock(locked, { vue: { version: '3.4.0' } })).toBe(false)
  expect(matchesLock(locked, {})).toBe(false)
})
