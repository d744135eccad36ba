import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { TestHome } from '../service/testing.ts'
import { findCandidates, foldersInRegistry, installAt, usualPlaces } from './installs.ts'
import { assembleInstall } from './testing.ts'

function touch(path) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, '')
  return path
}

test('on Windows it looks for the desktop app, global npm and the npx cache, and never in the current folder', () => {
  const env = {
    LOCALAPPDATA: 'C:\\Users\\李\\AppData\\Local',
    APPDATA: 'C:\\Users\\李\\AppData\\Roaming',
    PATH: '.;bin;D:\\x;D:\\sent\\node_modules\\.bin',
  }
  const paths = usualPlaces({ platform: 'win32', home: 'C:\\Users\\李', env }).map(({ path }) => path)
  expect(paths).toEqual([
    'C:\\Users\\李\\AppData\\Local\\Programs\\DeepSeek Harness',
    'C:\\Users\\李\\AppData\\Roaming\\npm',
    'C:\\Users\\李\\AppData\\Local\\pnpm\\global\\*',
    'D:\\x\\dsh.cmd',
    'C:\\Users\\李\\AppData\\Local\\npm-cache\\_npx\\*',
  ])
})

test("the desktop app's folder is read from its uninstall entry", () => {
  const entry = (name, folder) =>
    `HKEY_CURRENT_USER\\Uninstall\\x\r\n    DisplayName    REG_SZ    ${name}\r\n    InstallLocation    REG_SZ    ${folder}\r\n\r\n`
  const listing = entry('Other', 'C:\\Other') + entry('DeepSeek Harness 0.2.0', 'D:\\软件\\DeepSeek Harness')
  expect(foldersInRegistry(listing)).toEqual(['D:\\软件\\DeepSeek Harness'])
})

test('a macOS home gives its app, its npx copies and the install behind a launcher, each once', async () => {
  const { scratch: home } = new TestHome()
  const app = join(home, 'Applications/DeepSeek Harness.app')
  const executable = touch(join(app, 'Contents/MacOS/DeepSeek Harness'))
  assembleInstall(join(home, '.npm/_npx/0a1b'))
  assembleInstall(join(home, '.dsh/profiles'))
  const global = join(assembleInstall(join(home, 'prefix/lib')), 'node_modules/@deepseek-ai/dsh')
  for (const [bin, target] of [
    ['a', join(global, 'lib/bin.js')],
    ['b', join(app, 'Contents/Resources/runtime/cli/bin/dsh')],
  ]) {
    mkdirSync(join(home, bin))
    symlinkSync(touch(target), join(home, bin, 'dsh'))
  }
  const found = await findCandidates({ platform: 'darwin', home, env: { PATH: `${home}/a:${home}/b` } })
  expect(found.filter(({ path }) => path.startsWith(home))).toMatchObject([
    { kind: 'desktop', executable, manifest: join(app, 'Contents/Resources/app.asar/dsh/package.json') },
    { kind: 'global', path: global },
    { kind: 'npx', path: join(home, '.npm/_npx/0a1b/node_modules/@deepseek-ai/dsh') },
  ])
})

test('a picked Windows program stands for its install', async () => {
  const { scratch } = new TestHome()
  const executable = touch(join(scratch, 'DeepSeek Harness.exe'))
  expect(await installAt({ kind: 'chosen', path: executable })).toEqual({
    kind: 'chosen',
    path: scratch,
    executable,
    manifest: join(scratch, 'resources/app.asar/dsh/package.json'),
  })
})
