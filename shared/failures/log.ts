import type { Translated } from '../language.ts'

export const log = {} satisfies Record<string, Translated>
