import type { Translated } from '../language.ts'

export const tools = {} satisfies Record<string, Translated>
