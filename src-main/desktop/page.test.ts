import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { PAGE_URL, servePage } from './page.ts'

const outer = mkdtempSync(join(tmpdir(), 'page-'))
const folder = join(outer, 'renderer')
mkdirSync(folder)
writeFileSync(join(folder, 'index.html'), 'the page')
writeFileSync(join(outer, 'outside.js'), 'not the page')
afterAll(() => rmSync(outer, { recursive: true }))

test('the page comes with its policy', async () => {
  const response = await servePage(folder, `${PAGE_URL}#card`)
  expect(String(response.data)).toBe('the page')
  expect(response.headers['Content-Security-Policy']).toContain("default-src 'none'")
})

test.each([
  'workbench://app/../outside.js',
  'workbench://app/%2e%2e/outside.js',
  'workbench://app/..%2foutside.js',
  'workbench://app/..\\outside.js',
  'workbench://app/missing.js',
  'workbench://other/index.html',
])('%s is not served', async (url) => {
  expect((await servePage(folder, url)).statusCode).toBe(404)
})
