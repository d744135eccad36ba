import type { CatalogueFamily } from './entry.ts'

export const sequence = {} satisfies CatalogueFamily
