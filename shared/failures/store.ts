import type { Translated } from '../language.ts'

export const store = {} satisfies Record<string, Translated>
