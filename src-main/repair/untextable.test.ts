import { expect, test } from 'vitest'
import { setAt } from '#shared/json.ts'
import { Specimen, VERSIONS } from './specimen.ts'

const membersOf = (value, path = []) =>
  Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, child]) => {
    const inner = [...path, Array.isArray(value) ? Number(key) : key]
    return inner.length > 2 ? [] : [inner, ...membersOf(child, inner)]
  })

test.each(VERSIONS)('an object that cannot become text or a number is mended in any member (v%i)', async (version) => {
  const { rows } = new Specimen(version, { retry: true })
  for (const [index, row] of rows.entries()) {
    if (rows.findIndex(({ type }) => type === row.type) < index) continue
    for (const path of membersOf(row)) {
      const log = new Specimen(version, { retry: true })
      setAt(log.rows[index], path, { toString: 1 })
      await expect(log.mend(), `${row.type} ${path.join('.')}`).resolves.toBeDefined()
    }
  }
})
