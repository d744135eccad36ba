import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test, vi } from 'vitest'
import { Preferences } from './preferences.ts'

const folder = mkdtempSync(join(tmpdir(), 'preferences-'))
const path = join(folder, 'settings.json')
afterAll(() => rmSync(folder, { recursive: true }))

function load(content) {
  writeFileSync(path, content)
  return new Preferences(path)
}

test('changes are saved with the format version, and an undefined one changes nothing', () => {
  const fresh = join(folder, 'new', 'settings.json')
  new Preferences(fresh).update({ theme: 'dark' })
  new Preferences(fresh).update({ theme: undefined, language: 'zh-CN' })
  expect(JSON.parse(readFileSync(fresh, 'utf8'))).toMatchObject({ formatVersion: 1, theme: 'dark', language: 'zh-CN' })
})

test.each(['', '{"theme":', 'null', '[]', '\0\0\0'])('the damaged file %j gives the defaults', (content) => {
  expect(load(content).values).toMatchObject({ theme: 'system', language: 'system', recentPaths: [], useReferee: true })
})

test('one bad value costs no other, in a file that an editor gave a BOM and CRLF', () => {
  const { values } = load('\uFEFF{"formatVersion":1,\r\n"theme":"purple","language":"en","windowBounds":{"x":1}}\r\n')
  expect(values).toMatchObject({ theme: 'system', language: 'en', windowBounds: undefined })
})

test("a newer release's file is left alone", () => {
  const newer = '{"formatVersion":2,"theme":"dark"}'
  const preferences = load(newer)
  expect(preferences.values.theme).toBe('system')
  preferences.update({ theme: 'light' })
  expect(preferences.values.theme).toBe('light')
  expect(readFileSync(path, 'utf8')).toBe(newer)
})

test('settings that cannot be saved still apply', () => {
  const complaint = vi.spyOn(console, 'error').mockImplementation(() => undefined)
  writeFileSync(path, '')
  const preferences = new Preferences(join(path, 'under-a-file.json'))
  preferences.update({ theme: 'dark' })
  expect(preferences.values.theme).toBe('dark')
  expect(complaint).toHaveBeenCalledOnce()
})
