import type { CatalogueFamily } from './entry.ts'

export const row = {} satisfies CatalogueFamily
