import { expect, test } from 'vitest'
import { assembleStream, recordOfChunkRow, toolCallPaths } from './stream.ts'

const chunk = (chunk) => ({ type: 'chunk', time: 0, chunk })
const words = { type: 'text-chunks', time0: 0, index: 0, dt: [1], texts: ['It is', ' noon.'] }
const call = { type: 'tool-call-chunks', time0: 0, index: 1, dt: [1], id: 'c', name: 'clock', args: ['{', '}'] }
const text = { type: 'text', text: 'It is noon.' }

test('deltas are joined, and the first block-end has the last word', () => {
  const block = { type: 'tool-call', id: 'c', name: 'clock', arguments: '{}' }
  expect(assembleStream([words, call], false).content).toEqual([text, block])
  const ends = ['first', 'second'].map((text) => chunk({ type: 'block-end', index: 0, block: { type: 'text', text } }))
  expect(assembleStream([words, ...ends, words], false).content).toEqual([{ type: 'text', text: 'first' }])
})

test('running out of tokens drops the calls with their replay entries', () => {
  const finish = chunk({
    type: 'finish',
    reason: { kind: 'max-tokens' },
    replayState: { response: 1, blocks: ['a', 'b'] },
  })
  expect(assembleStream([words, call, finish], false)).toEqual({
    content: [text],
    replayState: { response: 1, blocks: ['a'] },
  })
  expect(assembleStream([words, finish], false).replayState).toBeUndefined()
})

test('an interrupted answer keeps only text that is not blank', () => {
  const blank = chunk({ type: 'reasoning-delta', index: 2, text: ' ' })
  expect(assembleStream([words, call, blank], true).content).toEqual([text])
})

test.each([
  { ...words, dt: [] },
  { ...words, extra: 1 },
  { ...call, name: '' },
  chunk({ type: 'other' }),
  chunk({ type: 'block-start', index: 0, blockType: 'image' }),
])('%j cannot be assembled', (record) => {
  expect(assembleStream([record], false)).toBeUndefined()
})

test('a packed row and its record hold a call in matching places', () => {
  const { type, time0, ...data } = call
  const row = { type, seq0: 5, time0, data: { turn: 1, step: 1, ...data } }
  expect(recordOfChunkRow(row)).toEqual(call)
  expect(toolCallPaths(call)).toMatchObject({ index: 1, id: ['id'], arguments: ['args'] })
  expect(toolCallPaths(row)).toMatchObject({ index: 1, name: ['data', 'name'] })
  expect(toolCallPaths(words)).toBeUndefined()
})
