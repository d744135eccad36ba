import type { CatalogueFamily } from './entry.ts'

export const migration = {} satisfies CatalogueFamily
