import { expect, test } from 'vitest'
import { generateSession } from '../demo/generate.ts'
import { builtInRules } from '../rules/index.ts'
import { rowOf } from './testing-rows.ts'
import { mend } from './testing.ts'

const { header, rows } = generateSession({ seed: 2, version: 4, turns: 3 })
const count = (list, type) => list.filter((row) => row.type === type).length

/** Mends the session under one more rule, which refuses the rows it is told to and knows no repair. */
function refusing(isRefused, options = {}) {
  const rule = (check) => ({
    inspect: (event) => isRefused(event) && check.report({ code: 'event-repeated', refusal: 'when-read' }),
  })
  return mend(header, rows, options, {}, { ...builtInRules, wellness: [rule] })
}

test('a refused row that says nothing goes alone, at medium risk', async () => {
  const result = await refusing(({ type }) => type === 'permission/preset')
  expect(result).toMatchObject({ opens: false, verdict: 'repairable', summary: { risk: 'medium', setAside: [] } })
  expect(result.rows).toHaveLength(rows.length - 1)
})

test('a refused message goes at high risk, and is named', async () => {
  const { data, seq } = rowOf(rows, 'user/message', 1)
  const result = await refusing((event) => event.data.id === data.id)
  expect(result.summary).toMatchObject({ risk: 'high', setAside: [{ row: seq, excerpt: data.content[0].text }] })
  expect(count(result.rows, 'assistant/message')).toBe(count(rows, 'assistant/message'))
})

test('when the row comes back, its step goes, and no more', async () => {
  const { callId } = rowOf(rows, 'tool/call', 2).data
  const result = await refusing(({ type, data }) => type === 'tool/call' && data.callId === callId)
  expect(result.summary).toMatchObject({ publishable: true, risk: 'high' })
  expect([count(result.rows, 'step/start'), count(result.rows, 'turn/start')]).toEqual([
    count(rows, 'step/start') - 1,
    3,
  ])
})

test('nothing is set aside once the user has switched that off', async () => {
  const result = await refusing(({ type }) => type === 'permission/preset', { skip: ['unforeseen-fault'] })
  expect([result.summary.publishable, result.rows.length]).toEqual([false, rows.length])
})
