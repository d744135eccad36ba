import type { Translated } from '../language.ts'

export const view = {} satisfies Record<string, Translated>
