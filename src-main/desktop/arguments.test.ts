import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { pathArgument } from './arguments.ts'

const here = resolve('/home/用户')
const sessions = resolve(here, 'my 会话')

test.each([
  [['app'], 1, undefined],
  [['app', '--no-sandbox', '-psn_0_1', ''], 1, undefined],
  [['electron', '--inspect=0', '.'], 2, undefined],
  [['app', '--disable-gpu', 'my 会话', 'other'], 1, sessions],
  [['electron', '.', sessions], 2, sessions],
  [['app', pathToFileURL(sessions).href], 1, sessions],
])('%j', (argv, skipped, expected) => {
  expect(pathArgument(argv, skipped, here)).toBe(expected)
})
