import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it } from 'vitest'
import { catalogue } from '#shared/catalogue/index.ts'
import { LANGUAGES } from '#shared/language.ts'
import { findingText, formatSize, formatTime, i18n, t } from './i18n.ts'

const flatten = (messages: object, prefix = ''): [string, string][] =>
  Object.entries(messages).flatMap(([key, value]: [string, string | object]) =>
    typeof value === 'string' ? [[prefix + key, value] as [string, string]] : flatten(value, `${prefix}${key}.`),
  )

const en = new Map(flatten(i18n.global.getLocaleMessage('en')))
const zh = new Map(flatten(i18n.global.getLocaleMessage('zh-CN')))
const slotsOf = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort()

afterEach(() => {
  i18n.global.locale.value = 'en'
})

describe('the texts of the window', () => {
  it('have the same keys in both languages', () => {
    expect(en.size).toBeGreaterThan(200)
    expect([...zh.keys()].sort()).toEqual([...en.keys()].sort())
  })

  it('have the same slots in both languages', () => {
    for (const [key, text] of en) expect(slotsOf(zh.get(key)!), key).toEqual(slotsOf(text))
  })

  it.each(LANGUAGES)('compile in %s, with every slot filled', (language) => {
    i18n.global.locale.value = language
    for (const [key, text] of en) {
      const params = Object.fromEntries(slotsOf(text).map((slot) => [slot.slice(1, -1), 7]))
      expect(t(key, params), key).not.toMatch(/^$|\{\w+\}/)
    }
  })

  it('hold every key that the source names', () => {
    const named = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
      .filter((name) => /(?<!\.test)\.(ts|vue)$/.test(name))
      .flatMap((name) => [...readFileSync(join(import.meta.dirname, name), 'utf8').matchAll(/\bt\('([\w.-]+)'/g)])
      .map(([, key]) => key!)
    expect(named.length).toBeGreaterThan(100)
    expect(named.filter((key) => !en.has(key))).toEqual([])
  })

  it('pick the plural form and group the digits of a count', () => {
    expect([1, 2500].map((count) => t('sessions.count', { count }))).toEqual(['1 session', '2,500 sessions'])
  })

  it('leave the syntax of messages alone in a parameter', () => {
    const title = '@:app.name | {title} <b>'
    expect(t('sessions.select', { title })).toBe(`Select ${title}`)
  })
})

it('shows the detail of a finding only when every slot is filled', () => {
  const [code, entry] = Object.entries(catalogue).find(([, { en }]) => en.detail?.includes('{'))!
  const params = Object.fromEntries(slotsOf(entry.en.detail!).map((slot) => [slot.slice(1, -1), 'VALUE']))
  expect(findingText({ code: code as keyof typeof catalogue, params }).detail).toContain('VALUE')
  expect(findingText({ code: code as keyof typeof catalogue, params: {} }).detail).toBeUndefined()
})

it('formats sizes, and times that no date has', () => {
  expect([0, 1023, 1536, 50 * 2 ** 20, 2 ** 41].map(formatSize)).toEqual([
    '0 B',
    '1,023 B',
    '1.5 KB',
    '50 MB',
    '2,048 GB',
  ])
  expect(formatTime(9e15)).toBe('9000000000000000')
})
