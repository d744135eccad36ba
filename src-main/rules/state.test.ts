import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { SessionState } from './state.ts'

test('exactly the seqs that were added can be cited, provisional ones too', () => {
  const seqs = fc.array(fc.oneof(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -20_000, max: 100_000_000 })))
  const property = fc.property(seqs, (added) => {
    const state = new SessionState()
    for (const seq of added) state.addCitable(seq)
    const near = added.flatMap((seq) => [seq - 8192, seq - 8, seq - 1, seq, seq + 1, seq + 2 ** 32])
    expect(near.filter((seq) => state.isCitable(seq))).toEqual(near.filter((seq) => added.includes(seq)))
  })
  fc.assert(property, { seed: 1 })
})
