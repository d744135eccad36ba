import { describe, expect, test } from 'vitest'
import { applicationMenu } from './menu.ts'
import { desktopTexts } from './texts.ts'

const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])])

describe.each([true, false])('on macOS: %s', (isMac) => {
  const opened = []
  const state = { texts: desktopTexts['zh-CN'], recentPaths: ['D:\\研发 R&D'], isMac }
  const items = flatten(applicationMenu(state, { open: (path) => opened.push(path) }))

  test('no English label of Electron shows in the Chinese menu', () => {
    const labelled = items.filter(({ type, role }) => type !== 'separator' && role !== 'appMenu')
    expect(labelled.filter(({ label }) => !/\p{Script=Han}/u.test(label))).toEqual([])
  })

  test('no shortcut is taken twice', () => {
    const shortcuts = items.flatMap(({ accelerator }) => accelerator ?? [])
    expect([...new Set(shortcuts)]).toEqual(shortcuts)
  })

  test('a recent path keeps its ampersand', () => {
    items.find(({ label }) => label === 'D:\\研发 R&&D').click()
    expect(opened).toEqual(['D:\\研发 R&D'])
  })
})
