import { expect, test } from 'vitest'
import { revealInvisible } from './invisible.ts'

const show = (text) =>
  revealInvisible(text)
    .map((run) => (run.drawn ? `<${run.text}>` : run.text))
    .join('')

test.each([
  ['plain 中文 😀\n\tnext', 'plain 中文 😀\n\tnext'],
  ['\uFEFF{}\r', '<BOM>{}<CR>'],
  ['a\0\0\0b\0', 'a<NUL ×3>b<NUL>'],
  ['safe\u202Eexe.txt', 'safe<U+202E>exe.txt'],
  ['cut \ud83d', 'cut <U+D83D>'],
])('draws what cannot be seen in %j', (text, drawn) => {
  expect(show(text)).toBe(drawn)
})
