import { describe, expect, it } from 'vitest'
import { mend } from '../repair/testing.ts'
import { generateSession, streamSession } from './generate.ts'
import { encodeLog } from './write.ts'

describe.each([0, 1, 2, 3, 4] as const)('a generated v%i session', (version) => {
  const options = { seed: version, version, turns: 5, compactEvery: 2, ptc: true, retry: true }

  it('is sound with every feature, as a parent and as a child', async () => {
    const child = generateSession({ ...options, seed: 9, parentId: 'parent' })
    const parent = generateSession({ ...options, id: 'parent', children: [child.header] })
    for (const { header, rows } of [parent, child])
      expect(await mend(header, rows)).toMatchObject({ opens: true, findings: [] })
  })

  it('has the same bytes for the same seed, streamed or not, and others for another', () => {
    const bytes = encodeLog(generateSession(options))
    expect(encodeLog(streamSession(options)).equals(bytes)).toBe(true)
    expect(encodeLog(streamSession({ ...options, seed: 100 })).equals(bytes)).toBe(false)
  })
})

it('streams a session of any length', () => {
  const { batches } = streamSession({ seed: 1, version: 0, turns: Infinity })
  expect(Iterator.from(batches).take(100).toArray()).toHaveLength(100)
})
