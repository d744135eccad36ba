import type { Translated } from '../language.ts'

export const repair = {} satisfies Record<string, Translated>
