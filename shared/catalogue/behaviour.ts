import type { CatalogueFamily } from './entry.ts'

export const behaviour = {} satisfies CatalogueFamily
