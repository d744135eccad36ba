import { MAP_FLAGS, ROW_KINDS, type DamageMap } from '#shared/views.ts'

/** The lanes from the top, as shares of the height: turn ticks, content, replaced messages, frame ticks. */
const LANES = { turns: [0, 0.14], content: [0.16, 0.8], shadowed: [0.82, 0.88], frames: [0.9, 1] } as const

/** Ticks closer than this would only make a solid bar. */
const MIN_TICK_GAP = 3

export interface MapMark {
  /** From 0 to 1 across the canvas. */
  at: number
  severity: 'error' | 'advice'
}

/** A canvas cannot read theme variables, so each is resolved through its own `color`. */
function paletteOf(canvas: HTMLCanvasElement): (name: string) => string {
  const known = new Map<string, string>()
  return (name) => {
    if (!known.has(name)) {
      canvas.style.color = `var(--${name})`
      known.set(name, getComputedStyle(canvas).color)
    }
    return known.get(name)!
  }
}

export function drawMap(canvas: HTMLCanvasElement, { shares, flags }: DamageMap, marks: MapMark[]): void {
  const scale = devicePixelRatio
  const width = (canvas.width = Math.round(canvas.clientWidth * scale))
  const height = (canvas.height = Math.round(canvas.clientHeight * scale))
  const context = canvas.getContext('2d')!
  const colour = paletteOf(canvas)
  const edge = (slice: number): number => Math.round((slice * width) / flags.length)

  function fill(name: string, slice: number, [top, bottom]: readonly [number, number]): void {
    context.fillStyle = colour(name)
    context.fillRect(edge(slice), top * height, edge(slice + 1) - edge(slice), (bottom - top) * height)
  }

  function ticks(flag: number, lane: readonly [number, number]): void {
    const slices = [...flags.keys()].filter((slice) => flags[slice]! & flag)
    if (slices.length * MIN_TICK_GAP > flags.length) return
    for (const slice of slices) fill('text-muted', slice, lane)
  }

  for (const [slice, flag] of flags.entries()) {
    let bottom: number = LANES.content[1]
    for (const [index, kind] of ROW_KINDS.entries()) {
      const top = bottom - (shares[slice * ROW_KINDS.length + index]! / 255) * (LANES.content[1] - LANES.content[0])
      if (top < bottom) fill(`kind-${kind}`, slice, [top, bottom])
      bottom = top
    }
    if (flag & MAP_FLAGS.shadowed) fill('border-strong', slice, LANES.shadowed)
    if (flag & MAP_FLAGS.edited) fill('invented', slice, [0, 1])
    if (flag & MAP_FLAGS.torn) fill('warning', slice, LANES.content)
    if (flag & MAP_FLAGS.damaged) fill('kind-unreadable', slice, LANES.content)
  }
  ticks(MAP_FLAGS.turnStart, LANES.turns)
  ticks(MAP_FLAGS.frameStart, LANES.frames)

  for (const { at, severity } of marks) {
    const x = Math.min(Math.max(at * width, scale), width - scale)
    const side = 6 * scale
    context.fillStyle = colour(severity === 'error' ? 'error' : 'accent')
    context.beginPath()
    if (severity === 'error') {
      context.rect(x - scale, 0, 2 * scale, height)
      context.moveTo(x - side, 0)
      context.lineTo(x + side, 0)
      context.lineTo(x, side * 1.4)
    } else context.arc(x, side / 2, side / 2, 0, 2 * Math.PI)
    context.fill()
  }
}
