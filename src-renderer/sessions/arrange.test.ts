import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { catalogue } from '#shared/catalogue/index.ts'
import type { Finding } from '#shared/findings.ts'
import { arrange, COLUMNS, search, type Listed } from './arrange.ts'

const item = (id: string, rest: Partial<Listed> = {}): Listed => ({
  id,
  path: `/root/${id}`,
  formatVersion: 4,
  compressed: true,
  size: 1,
  modifiedAt: 1,
  ...rest,
})

const outline = (items: Listed[]) =>
  arrange(items, { by: 'verdict', descending: false }).map(({ item, depth }) => '-'.repeat(depth) + item.id)

describe('arrange', () => {
  it('puts what needs repair first, then what is being checked, and the newest first among equals', () => {
    const items = [
      item('old', { verdict: 'ok' }),
      item('new', { verdict: 'ok', modifiedAt: 2 }),
      item('waiting'),
      item('broken', { verdict: 'repairable' }),
    ]
    expect(outline(items)).toEqual(['broken', 'waiting', 'new', 'old'])
  })

  it('lifts a whole family to the place of its broken grandchild', () => {
    const items = [
      item('other', { verdict: 'empty' }),
      item('parent', { verdict: 'ok' }),
      item('fine', { verdict: 'ok', parentId: 'parent' }),
      item('child', { verdict: 'unmigrated', parentId: 'parent' }),
      item('grandchild', { verdict: 'repairable', parentId: 'child' }),
      item('orphan', { verdict: 'ok', parentId: 'missing' }),
    ]
    expect(outline(items)).toEqual(['parent', '-child', '--grandchild', '-fine', 'other', 'orphan'])
  })

  it('lists every session once, whatever rings and clashing ids the headers form', () => {
    const id = fc.constantFrom('a', 'b', 'c', 'd', 'e')
    const headers = fc.array(fc.record({ id, parentId: fc.option(id, { nil: undefined }), size: fc.nat(5) }))
    fc.assert(
      fc.property(headers, fc.constantFrom(...COLUMNS), fc.boolean(), (list, by, descending) => {
        const items = list.map((header, index) => item(header.id, { ...header, path: String(index) }))
        const paths = arrange(items, { by, descending }).map((row) => row.item.path)
        expect(paths.sort()).toEqual(items.map(({ path }) => path).sort())
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

describe('search', () => {
  const zeros: Finding = { id: 'z', code: 'zero-fill-tail', severity: 'error', count: 1, places: [], params: {} }
  const items = [
    item('session-0a1b2c3d-1111', { title: '夜间报表 Nightly', cwd: 'C:\\Work\\Pipeline', findings: [zeros] }),
    item('session-9f8e7d6c-2222', { title: 'Checkout', cwd: '/srv/shop', findings: [zeros] }),
    item('a', { title: 'Third' }),
  ]
  const found = (query: string) => search(items, query).map((match) => items.indexOf(match))
  const message = `gateway/internal: stored log is corrupt: ${catalogue['zero-fill-tail'].dshSays[0]} at byte 12`

  it('matches a title, an id or a project in any case', () => {
    expect(['报表', ' NIGHTLY ', '9f8e', 'pipeline', '', 'nowhere'].map(found)).toEqual([
      [0],
      [0],
      [1],
      [0],
      [0, 1, 2],
      [],
    ])
  })

  it('finds the sessions that have the fault of a pasted error', () => {
    expect(found(message)).toEqual([0, 1])
  })

  it('prefers the session that a pasted error names', () => {
    expect(found(`history unavailable for session "9f8e7d6c-2222": ${message}`)).toEqual([1])
  })
})
