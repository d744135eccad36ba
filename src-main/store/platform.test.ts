import { hash } from 'node:crypto'
import { win32 } from 'node:path'
import { expect, test } from 'vitest'
import { systemDataFolder } from './data-folder.ts'
import { patiently } from './durable.ts'
import { isWithin } from './files.ts'
import { homeFrom } from './home-path.ts'
import { homesInShellFile } from './homes.ts'
import { idOfFolderName, projectFolderName, sessionFolderName } from './layout.ts'
import { semaphoreLocker } from './lock.ts'
import { cannotSyncFolders, semaphoreName } from './platform.ts'
import { homeInPsLine, recognise, takesNoLock } from './processes.ts'

test.for([
  ['/home/a/my app', '--home-a-my~0020app--'],
  ['C:\\Users\\a\\项目', '--C-Users-a-~9879~76EE--'],
  ['\\\\nas\\share\\x', '--nas-share-x--'],
  ['/srv/x/', '--srv-x---'],
  ['/', '--root--'],
  [undefined, '_no-cwd'],
  [`/${'项'.repeat(99)}`, `--${'~9879'.repeat(50)}~--`],
])('the project %s has the folder %s', ([cwd, name]) => expect(projectFolderName(cwd)).toBe(name))

test.for([
  ['..', '~002E~002E'],
  ['a/~😀', 'a~002F~007E~D83D~DE00'],
])('the session %s has the folder %s', ([id, name]) =>
  expect([sessionFolderName(id), idOfFolderName(name)]).toEqual([name, id]),
)

test('the semaphore has the name DSH gives it, whatever the case and slashes', () => {
  const expected = `Local\\dsh-session-lock-${hash('sha256', 'c:\\users\\李\\.dsh\\sessions\\--c-x--\\s\\session.lock')}`
  expect(semaphoreName('C:/Users/李/.dsh/x/../sessions/--C-x--/S/session.lock')).toBe(expected)
})

test('a semaphore excludes a second taker, and no handle outlives its use', () => {
  const [counts, handles] = [new Map(), new Map()]
  let next = 0
  const lock = semaphoreLocker({
    create: (_, initial, __, name) => (counts.set(name, counts.get(name) ?? initial), handles.set(++next, name), next),
    wait: (handle) => (counts.get(handles.get(handle)) ? (counts.set(handles.get(handle), 0), 0) : 0x102),
    release: (handle, count) => (counts.set(handles.get(handle), count), 1),
    close: (handle) => Number(handles.delete(handle)),
  })
  const release = lock('/store/a/session.lock', true)
  expect(lock('/STORE/a/session.lock', true)).toBeUndefined()
  release()
  expect(handles.size).toBe(0)
  expect(lock('/store/a/session.lock', true)).toBeDefined()
})

test('only on Windows is a refused rename tried again, or a refused folder sync passed over', async () => {
  const refusing =
    (...codes) =>
    () => {
      if (codes.length > 0) throw Object.assign(new Error('refused'), { code: codes.shift() })
    }
  await expect(patiently(refusing('EPERM', 'EBUSY'), 'win32')).resolves.toBeUndefined()
  await expect(patiently(refusing('ENOSPC'), 'win32')).rejects.toThrow('refused')
  await expect(patiently(refusing('EPERM'), 'darwin')).rejects.toThrow('refused')
  expect(
    [
      ['EPERM', 'win32'],
      ['EPERM', 'linux'],
      ['EIO', 'win32'],
    ].map((args) => cannotSyncFolders(...args)),
  ).toEqual([true, false, false])
})

test.for([
  ['c:\\users\\A\\.DSH\\sessions\\x', true],
  ['C:\\Users\\a\\.dsh\\sessions\\..x', true],
  ['C:\\Users\\a\\.dsh\\sessions-backup', false],
  ['D:\\Users\\a\\.dsh\\sessions\\x', false],
])('on Windows, whether %s is in the store', ([path, inside]) =>
  expect(isWithin('C:\\Users\\a\\.dsh\\sessions', path, win32)).toBe(inside),
)

test('each system has its own data folder', () => {
  expect(systemDataFolder('win32', { LOCALAPPDATA: 'D:\\Local' }, 'C:\\Users\\a')).toBe(
    'D:\\Local\\dsh-repair-workbench',
  )
  expect(systemDataFolder('darwin', {}, '/Users/a')).toBe('/Users/a/Library/Application Support/dsh-repair-workbench')
  expect(systemDataFolder('linux', { XDG_DATA_HOME: 'relative' }, '/home/a')).toBe(
    '/home/a/.local/share/dsh-repair-workbench',
  )
})

test.for([
  ['"C:\\Users\\a\\AppData\\Local\\Programs\\DeepSeek Harness\\DeepSeek Harness.exe" ', {}],
  ['/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness', {}],
  [
    '"C:\\Program Files\\nodejs\\node.exe"  "C:\\A B\\node_modules\\@deepseek-ai\\dsh\\lib\\bin.js" web',
    { script: 'C:\\A B\\node_modules\\@deepseek-ai\\dsh\\lib\\bin.js' },
  ],
  [
    'node --expose-internals /home/a/.npm/_npx/1/node_modules/.bin/dsh web',
    { script: '/home/a/.npm/_npx/1/node_modules/.bin/dsh' },
  ],
  ['/usr/bin/node /usr/local/bin/dsh', { script: '/usr/local/bin/dsh' }],
  ['"C:\\x\\DeepSeek Harness.exe" --type=crashpad-handler', undefined],
  ['node /usr/local/bin/dsh-workbench repair --referee /usr/local/bin/dsh', undefined],
  ['vim /usr/local/bin/dsh', undefined],
])('the process %s', ([command, found]) => expect(recognise(command)).toEqual(found))

test('builds up to 0.1.2 take no lock', () => {
  expect(['0.1.0-rc.8', '0.1.2-rc.1', '0.1.3-alpha.1', '0.1.10', undefined].map(takesNoLock)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ])
})

test.skipIf(process.platform === 'win32')('a home is read from the environment, from ps and from shell files', () => {
  expect([' ', '~/x', 'x'].map((setting) => homeFrom(setting, '/u', '/cwd'))).toEqual(['/u/.dsh', '/u/x', '/cwd/x'])
  expect(homeInPsLine('node /bin/dsh web DSH_HOME=/Users/a/my dsh PATH=/bin')).toBe('/Users/a/my dsh')
  const text = '# export DSH_HOME=/no\nexport DSH_HOME="$HOME/my dsh"\r\nset -gx DSH_HOME ~/fish\n'
  expect(homesInShellFile(text, '/u')).toEqual(['/u/my dsh', '/u/fish'])
})
