import { Random } from '../../src-main/demo/random.ts'
import type { LogRecipe } from './log.ts'

/** About 50 MB and 120,000 frames in v0. */
const LARGE_TURNS = 1410
const TYPICAL_TURNS = 6

const large = (extra: Partial<LogRecipe> = {}): LogRecipe[] => [{ seed: 1, version: 0, turns: LARGE_TURNS, ...extra }]

/** Most sessions are short and a few are long. */
function typical(count: number): LogRecipe[] {
  const random = new Random(2)
  const turns = (): number => Math.ceil(-TYPICAL_TURNS * Math.log(random.between(1, 999) / 1000))
  return Array.from({ length: count }, (_, at) => ({ seed: 100 + at, version: 0, turns: turns() }))
}

const smallDamaged = (count: number): LogRecipe[] =>
  Array.from({ length: count }, (_, at) => ({ seed: at, version: 0, turns: 1, faults: { kind: 'patch', count: 1 } }))

/** Each input is a sessions root with these logs. */
export const RECIPES = {
  small: large({ turns: TYPICAL_TURNS }),
  tenth: large({ turns: LARGE_TURNS / 10 }),
  large: large(),
  fourfold: large({ turns: LARGE_TURNS * 4 }),
  'v4-frames': large({ version: 4 }),
  'v4-one-frame': large({ version: 4, oneFrame: true }),
  'patch-1': large({ faults: { kind: 'patch', count: 1 } }),
  'patch-1000': large({ faults: { kind: 'patch', count: 1000 } }),
  'insert-1': large({ faults: { kind: 'insert', count: 1 } }),
  'insert-1000': large({ faults: { kind: 'insert', count: 1000 } }),
  'tenth-insert-100': large({ turns: LARGE_TURNS / 10, faults: { kind: 'insert', count: 100 } }),
  'frame-1000': large({ faults: { kind: 'frame', count: 1000 } }),
  'tenth-frame-100': large({ turns: LARGE_TURNS / 10, faults: { kind: 'frame', count: 100 } }),
  'store-500': typical(500),
  'store-2500': typical(2500),
  'damaged-2000': smallDamaged(2000),
  huge: large({ turns: LARGE_TURNS * 19, faults: { kind: 'insert', count: 1 } }),
} satisfies Record<string, LogRecipe[]>

export type InputName = keyof typeof RECIPES
