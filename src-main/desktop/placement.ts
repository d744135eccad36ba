import type { Bounds } from './preferences.ts'

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most)

/** Moves and shrinks a window until all of it is on the screen, which may not be the one it was last seen on. */
export function fitInto(area: Bounds, wanted: Bounds): Bounds {
  const width = Math.min(wanted.width, area.width)
  const height = Math.min(wanted.height, area.height)
  return {
    x: clamp(wanted.x, area.x, area.x + area.width - width),
    y: clamp(wanted.y, area.y, area.y + area.height - height),
    width,
    height,
  }
}
