import type { Translated } from '../language.ts'

export const workbench = {} satisfies Record<string, Translated>
