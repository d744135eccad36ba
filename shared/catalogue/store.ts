import type { CatalogueFamily } from './entry.ts'

export const store = {} satisfies CatalogueFamily
