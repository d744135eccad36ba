import { expect, test } from 'vitest'
import { fitInto } from './placement.ts'

const leftScreen = { x: -1366, y: 24, width: 1366, height: 744 }

test('a window that fits stays where it was', () => {
  const bounds = { x: -1000, y: 100, width: 900, height: 600 }
  expect(fitInto(leftScreen, bounds)).toEqual(bounds)
})

test('a window from an unplugged, larger screen comes back whole', () => {
  const bounds = { x: 2400, y: -900, width: 1280, height: 1000 }
  expect(fitInto(leftScreen, bounds)).toEqual({ x: -1280, y: 24, width: 1280, height: 744 })
})
