import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { setAt } from '#shared/json.ts'
import { mend } from '../../repair/testing.ts'
import { Specimen, VERSIONS } from '../../repair/specimen.ts'

const pathsIn = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, member]) => {
        const next = [...path, Array.isArray(value) ? Number(key) : key]
        return [next, ...pathsIn(member, next)]
      })
    : []

const junk = fc.constantFrom(undefined, null, '', 'other', 0, -1, 1.5, true, [], {}, [null], { extra: 1 })

// `Specimen.mend` throws if an error remains or the proof finds conversation missing.
test.each(VERSIONS)('any bad fields in a v%i row are repaired below high risk, once and for all', async (version) => {
  const damage = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 })
  const property = fc.asyncProperty(fc.nat(), damage, async (pick, changes) => {
    const log = new Specimen(version, { ptc: true, retry: true })
    const types = [...new Set(log.rows.map(({ type }) => type))]
    const row = log.row(types[pick % types.length])
    for (const [choice, value] of changes) {
      const paths = pathsIn(row).filter(([key]) => !key.startsWith('seq'))
      setAt(row, paths[choice % paths.length], structuredClone(value))
    }
    const { summary, header, rows } = await log.mend()
    expect(summary.risk).not.toBe('high')
    expect((await mend(header, rows)).codes).toEqual([])
  })
  await fc.assert(property, { seed: version, numRuns: 40 })
})
